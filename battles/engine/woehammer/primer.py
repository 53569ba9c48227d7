from battles.engine.core.primer import Primer

PRIMER = Primer(
    roles=(
        ("Escort", "Taper", "Cheap and quick, to screen the line."),
        ("Raider", "Briar", "A frigate that works round the flanks."),
        ("Cruiser", "Litany", "Holds the line, and trades broadsides."),
        ("Carrier", "Pilgrim", "Brings the troops that take the ground."),
        ("Battleship", "Ironwood", "Heavy armour and many guns."),
        ("Flagship", "Basilica", "The largest hull, with a bridge to command from."),
    ),
    purposes={
        "Hit more often": ("fire_control", "spotting_masts", "accurate", "guided"),
        "Hit harder": ("piercing", "surgical"),
        "Survive": ("void_screen", "flak_curtain", "sensor_baffles", "damage_control"),
        "Move and command": ("flag_bridge", "vector_thrusters"),
        "Land troops": ("drop_pods", "regimental_shrine"),
    },
)
