from battles.engine.core.primer import Primer

PRIMER = Primer(
    roles=(
        ("Fighter", "Merlin", "Good at everything, and best at nothing."),
        ("Interceptor", "Swift", "Fast and agile enough to choose its fights."),
        ("Bomber", "Mauler", "Slow, with heavy weapons for big targets."),
        ("Escort", "Halo", "Stays by its charge, and fires on whatever comes near."),
        ("Scout", "Psalm", "Light, quick and hard to pin down."),
        ("Transport", "Pelican", "Built to take hits and get through."),
    ),
    purposes={
        "Hit more often": (
            *("gyro_sights", "rangefinder", "targeting_computer"),
            *("accurate", "scatter", "telescopic", "tracking"),
        ),
        "Hit harder": ("capacitors", "missile", "torpedo", "piercing", "rapid_fire"),
        "Avoid hits": (
            *("small_target", "stealth_coating", "point_defence", "sloped_prow", "tail_warning"),
            *("jammer", "decoys", "damage_control", "dazzling"),
        ),
        "Survive hits": ("armoured", "deflectors"),
        "Move and react": (
            *("afterburner", "air_brakes", "vectored_thrust", "sentry_sensors", "hair_trigger"),
        ),
    },
)
