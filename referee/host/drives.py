"""SQLite's write-ahead log needs shared memory and true locks, which a network drive doesn't give."""

from pathlib import Path, PurePath

import psutil

from referee.engine.errors import Refusal

_NETWORKS = {"afpfs", "afs", "cifs", "fuse.rclone", "fuse.sshfs", "nfs", "nfs4", "smb3", "smbfs", "webdav"}


def is_remote(folder: PurePath) -> bool:
    """For a resolved path, in which Windows has already turned a mapped drive's letter into its share."""
    if folder.drive:
        return not folder.drive.endswith(":")
    kinds = {PurePath(drive.mountpoint): drive.fstype for drive in psutil.disk_partitions(all=True)}
    return next((kinds[above] for above in (folder, *folder.parents) if above in kinds), "") in _NETWORKS


def refuse_remote(folder: Path) -> None:
    if is_remote(folder.resolve()):
        raise Refusal(
            f"The data folder {folder} is on a network drive, where a database isn't safe. "
            "Choose a folder on this computer with --data."
        )
