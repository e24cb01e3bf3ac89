"""PROXY headers, as a proxy in front of the server sends them."""
import socket
import struct

SIGNATURE = b"\r\n\r\n\0\r\nQUIT\n"
SECURED = b"\x20\x00\x05\x01\x00\x00\x00\x00"


def version_1(source):
    return f"PROXY TCP{6 if ':' in source else 4} {source} {source} 50000 7733\r\n".encode()


def version_2(source, fields=b""):
    address = socket.inet_pton(socket.AF_INET6 if ":" in source else socket.AF_INET, source)
    rest = address * 2 + struct.pack("!HH", 50000, 7733) + fields
    return SIGNATURE + (b"\x21\x21" if ":" in source else b"\x21\x11") + struct.pack("!H", len(rest)) + rest
