"""Characters that show nothing, or look like a plain space, and their short names."""

ZWNJ = "\u200c"
ZWJ = "\u200d"
SPACES = {"\u00a0": "NBSP", "\u2009": "THSP", "\u200a": "HSP", "\u202f": "NNBSP"}
SPACES |= {"\u000b": "VT", "\u000c": "FF", "\u0085": "NEL", "\u2028": "LSEP", "\u2029": "PSEP"}
CONTROLS = (*range(9), *range(0x0E, 0x20), *range(0x7F, 0xA0))

INVISIBLE: dict[str, str] = {
    **{chr(code): f"U+{code:04X}" for code in CONTROLS},
    **SPACES,
    "\u00ad": "SHY",
    "\u061c": "ALM",
    "\u200b": "ZWSP",
    ZWNJ: "ZWNJ",
    ZWJ: "ZWJ",
    "\u200e": "LRM",
    "\u200f": "RLM",
    "\u202a": "LRE",
    "\u202b": "RLE",
    "\u202c": "PDF",
    "\u202d": "LRO",
    "\u202e": "RLO",
    "\u2060": "WJ",
    "\u2066": "LRI",
    "\u2067": "RLI",
    "\u2068": "FSI",
    "\u2069": "PDI",
    "\ufeff": "BOM",
}
