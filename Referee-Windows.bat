@echo off
rem Double-click this to start Referee on Windows.
setlocal
title Referee
pushd "%~dp0"
if not exist scripts\start.py goto zipped

rem Each is tried by running it, since "python" is often only an advertisement for the Store.
set "ENOUGH=import sys; sys.exit(sys.version_info < (3, 11))"
set "FOUND=py -3"
call %FOUND% -c "%ENOUGH%" >nul 2>nul && goto run
set "FOUND=python"
call %FOUND% -c "%ENOUGH%" >nul 2>nul && goto run
set "FOUND=python3"
call %FOUND% -c "%ENOUGH%" >nul 2>nul && goto run
echo Referee needs Python 3.11 or later, and found none.
echo Install it from https://www.python.org/downloads/windows/ (it is free). Then open this file again.
goto failed

:zipped
echo This file needs the rest of Referee beside it. Right-click the zip file, choose Extract All, and open it there.
goto failed

:run
call %FOUND% scripts\start.py %* && exit /b 0

:failed
pause
exit /b 1
