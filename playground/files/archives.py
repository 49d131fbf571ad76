"""Zip files, whose members may unpack to far more than they say."""

from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from playground.errors import InputError


def unpack(archive: ZipFile, member: ZipInfo, most_bytes: int) -> bytes:
    if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # zipfile cannot bound the others
        raise InputError("The file is packed in an unusual way. Save it again.")
    try:
        with archive.open(member) as file:
            return file.read(most_bytes)
    except Exception:  # what zipfile raises depends on where the damage is
        raise InputError(
            "The file cannot be unpacked: it is damaged, or needs a password."
        ) from None
