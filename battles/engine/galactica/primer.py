from battles.engine.core.primer import Primer

PRIMER = Primer(
    roles=(
        ("Fighter", "Viper", "One gun, and the agility to bring it to bear."),
        ("Interceptor", "Viper X", "Very fast, and dangerous to fly."),
        ("Bomber", "Viper-B", "Carries ordnance for big targets."),
        ("Escort", "Heavy Raider", "Sturdy, with the weapons to guard a convoy."),
        ("Scout", "Viper-S", "Gives up firepower for a scout computer."),
        ("Transport", "HTS", "A big target that has to get through."),
    ),
    purposes={
        "Hit more often": ("attack_scanner", "long_barrels"),
        "Avoid hits": ("slim_profile", "jammer"),
        "Survive hits": ("backup_systems", "armoured_core", "repair_drones"),
        "Fly better": ("flight_assist", "vectored_thrust"),
    },
)
