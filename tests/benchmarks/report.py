"""How every benchmark prints a figure."""


def heading(text):
    print(f"\n{text}\n{'-' * len(text)}", flush=True)


def figure(label, value, unit="", *, at_most=None, at_least=None):
    """Print a measured value beside its target, if it has one."""
    shown = f"{value:,.2f}" if isinstance(value, float) else f"{value:,}"
    if at_most is None and at_least is None:
        target = ""
    else:
        met = (at_most is None or value <= at_most) and (at_least is None or value >= at_least)
        bounds = [f"{sign} {n:,}" for sign, n in (("≥", at_least), ("≤", at_most)) if n is not None]
        target = f"{'met' if met else 'MISSED':7}({', '.join(bounds)})"
    print(f"{label:64}{shown:>10} {unit:4} {target}".rstrip(), flush=True)
