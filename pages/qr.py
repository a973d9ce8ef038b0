import segno
from django.utils.safestring import SafeString, mark_safe


def qr_code(text: str) -> SafeString:
    """An SVG that fills its box. It is black on white in any theme, since scanners expect that."""
    code = segno.make_qr(text, error="m")
    return mark_safe(code.svg_inline(omitsize=True, light="#fff", svgclass="qr", lineclass=None))
