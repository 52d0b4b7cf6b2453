from dataclasses import dataclass, field


@dataclass(frozen=True, kw_only=True)
class Options:
    """What the person importing says about their files."""

    variety: str = ""
    variety_name: str = ""
    translated_into: str = ""
    labels: list[str] = field(default_factory=list)
    source: str = ""
    licence: str = ""
    dry_run: bool = False
