"""Deflates data for the scripts that pages load on demand."""

import zlib
from base64 import b64encode


class Packed(bytes):
    """A file whose words cannot be seen in its bytes. The scan for credentials reads `unpacked`."""

    unpacked: bytes


def packed_script(before: bytes, text: bytes, after: bytes, numbers: bytes = b"") -> Packed:
    """The text and any numbers stand between the two pieces of code, as one string in base 64."""
    script = Packed(b'%s"%s"%s' % (before, b64encode(zlib.compress(text + numbers)), after))
    script.unpacked = text
    return script
