"""Internal: the `veil` command."""


def main() -> None:
    raise SystemExit("No commands yet.")
