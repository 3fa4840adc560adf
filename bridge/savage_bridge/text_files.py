"""Reading text as editors save it."""

import codecs

_MARKS = ((codecs.BOM_UTF8, "utf-8-sig"), (codecs.BOM_UTF16_LE, "utf-16"), (codecs.BOM_UTF16_BE, "utf-16"))


def decode(raw: bytes) -> str:
    """UTF-8 or UTF-16, else Windows-1251, with any line ends. Raises UnicodeDecodeError."""
    encoding = next((name for mark, name in _MARKS if raw.startswith(mark)), None)
    if not encoding and b"\0" in raw[:2]:
        encoding = "utf-16-be" if raw[0] == 0 else "utf-16-le"
    try:
        text = raw.decode(encoding or "utf-8")
    except UnicodeDecodeError:
        if encoding:
            raise
        text = raw.decode("cp1251")
    return text.replace("\r\n", "\n").replace("\r", "\n")
