"""Debian's nginx on loopback, in front of a host. Standard library only, for scripts/test.py."""

import re
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

_ROOT = Path(__file__).parents[2]
UNPACKED = _ROOT / ".venv" / "nginx"
_FRAME = """
daemon off; master_process off; pid nginx.pid; error_log stderr;
events {{}}
http {{
    client_body_temp_path body; proxy_temp_path proxy;
    fastcgi_temp_path other; uwsgi_temp_path other; scgi_temp_path other;
    access_log off;
    {site}
}}
"""


def find_nginx():
    return shutil.which("nginx") or shutil.which("nginx", path=f"/usr/sbin:{UNPACKED}/usr/sbin")


def unpack_nginx():
    """Installing the package would start a server on port 80, so it is only unpacked."""
    UNPACKED.mkdir(exist_ok=True)
    subprocess.call(["apt-get", "download", "-qq", "nginx"], cwd=UNPACKED)
    for package in UNPACKED.glob("*.deb"):
        subprocess.call(["dpkg-deb", "-x", package, UNPACKED])


def documented_site():
    return re.search(r"```nginx\n(.+?)```", (_ROOT / "docs" / "security.md").read_text("utf-8"), re.DOTALL)[1]


@contextmanager
def nginx(site, folder, port, host_port):
    """A site as the manual writes it, moved to these ports and given a certificate of its own."""
    folder.mkdir()
    key = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:prime256v1", "-nodes", "-keyout", "key.pem"]
    make = ["openssl", "req", "-x509", *key, "-out", "cert.pem", "-subj", "/CN=table.test"]
    subprocess.run(make, cwd=folder, check=True, capture_output=True)
    for old, new in [
        ("listen 443", f"listen 127.0.0.1:{port}"),
        ("127.0.0.1:8550", f"127.0.0.1:{host_port}"),
        ("/etc/ssl/club", str(folder)),
    ]:
        assert old in site
        site = site.replace(old, new)
    (folder / "nginx.conf").write_text(_FRAME.format(site=site))
    process = subprocess.Popen([find_nginx(), "-p", folder, "-c", "nginx.conf", "-e", "stderr"])
    try:
        while not _answers(port):
            assert process.poll() is None, "nginx stopped"
            time.sleep(0.05)
        yield
    finally:
        process.terminate()
        process.wait()


def _answers(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
