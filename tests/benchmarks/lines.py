"""One line of the benchmark's output."""


def show(label, cost, others=None, note=None):
    memory = f"{cost.megabytes:6,.0f} MB" if cost.megabytes else " " * 9
    ratios = [
        f"{other.seconds / cost.seconds:.2f}x {name}" for name, other in (others or {}).items()
    ]
    speed = "speed " + ", ".join(ratios) if ratios else None
    moto = f"moto used {cost.moto_seconds:.1f} s of CPU" if cost.moto_seconds else None
    remarks = "; ".join(filter(None, [speed, note, moto]))
    print(f"  {label:42}{cost.seconds:8.2f} s {memory}  {remarks}".rstrip(), flush=True)
