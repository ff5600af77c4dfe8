"""Formulas as MathML, which browsers typeset with no script and no network."""

import html
from xml.etree.ElementTree import Element, tostring

from latex2mathml.converter import convert_to_element

OPENING, CLOSING = set("([{⟨"), set(")]}⟩")
RELATIONS, SUMS = set("=≤≥<>≈←→↦"), set("+−")


def parsed(latex: str, display: str) -> Element:
    latex = latex.replace("{aligned}", "{split}")  # the name that latex2mathml knows
    formula = convert_to_element(latex, display=display)
    for part in formula.iter():
        part.text = html.unescape(part.text or "")  # it comes half escaped
        if part.tag == "mo" and part.text in ("|", "/"):  # spaced as TeX does
            part.attrib |= {"lspace": "0", "rspace": "0"}
        elif part.tag == "mi" and part.text in ("log", "ln", "exp", "sin", "cos"):
            part.tag, part.attrib = "mo", {"lspace": "0.17em", "rspace": "0.17em"}
    return formula


def mathml(latex: str, display: str) -> str:
    return tostring(parsed(latex, display), encoding="unicode")


def wrapping(latex: str, display: str) -> str:
    """Browsers break no line inside a formula, so a narrow page gets it as a row of short ones.

    A line breaks at a wide space if it can, and otherwise before a relation or a sign.
    """
    phrases: list[list[list[Element]]] = [[[]]]
    depth, follows_a_term = 0, False
    for part in parsed(latex, display)[0]:
        base = part[0] if part.tag in ("msup", "msub", "msubsup") else part  # as in (a + b)²
        sign = base.text if base.tag == "mo" else None
        if not depth and follows_a_term and sign in RELATIONS | SUMS:
            part.set("form", "infix")
            phrases[-1].append([])
        phrases[-1][-1].append(part)
        depth += (sign in OPENING) - (sign in CLOSING)
        if part.tag != "mspace":
            follows_a_term = sign is None or sign in CLOSING or sign in "|‖"
        elif not depth and part.get("width") in ("1em", "2em"):
            phrases.append([[]])
            follows_a_term = False
    style = str(display == "block").lower()
    pieces = ("<wbr>".join(piece(parts, style) for parts in phrase) for phrase in phrases)
    if display == "inline":
        return "<wbr>".join(pieces)
    return f'<span class="formula">{"".join(f"<span>{text}</span>" for text in pieces)}</span>'


def piece(parts: list[Element], displaystyle: str) -> str:
    formula = Element("math", displaystyle=displaystyle)
    formula.extend(parts)
    return tostring(formula, encoding="unicode")
