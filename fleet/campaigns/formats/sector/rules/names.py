"""Names for systems and for computer rivals: more than the largest sector can use."""

STAR_NAMES = tuple(
    """
    Acamar Achird Acrab Acrux Acubens Adhara Adhil Ain Albali Albireo Alchiba Alcor Alcyone Alfirk
    Algedi Algenib Algieba Algol Algorab Alhena Alioth Alkaid Alkes Almaaz Almach Alnair Alnasl
    Alnilam Alnitak Alphard Alrakis Alsafi Alshain Altair Altais Aludra Alya Alzirr Ancha Ankaa
    Anser Antares Arkab Arneb Ascella Atik Atlas Atria Avior Azha Baham Beid Botein Canopus Capella
    Caph Castor Celaeno Chara Chertan Cujam Cursa Dabih Dalim Deneb Diadem Diphda Dubhe Dziban
    Edasich Electra Elnath Eltanin Enif Errai Fafnir Fawaris Fulu Furud Gacrux Giausar Gienah
    Gomeisa Grumium Hadar Haedus Hamal Hatysa Heze Homam Iklil Izar Jabbah Jishui Kang Keid Kochab
    Kraz Kurhah Lesath Maasym Maia Marfik Markab Marsic Matar Mebsuta Megrez Meissa Mekbuda Menkar
    Menkent Menkib Merak Merga Merope Mimosa Mintaka Mira Mirach Miram Mirfak Mirzam Misam Mizar
    Muphrid Muscida Naos Nashira Nekkar Nembus Nihal Nunki Nusakan Okab Phact Phecda Pherkad Pleione
    Polaris Polis Pollux Porrima Procyon Propus Ran Rana Rasalas Regulus Revati Rigel Rotanev
    Ruchbah Rukbat Sabik Sadr Saiph Salm Sargas Sarin Scheat Schedar Segin Seginus Sham Shaula
    Sheliak Sirius Situla Skat Spica Subra Suhail Sulafat Syrma Tabit Talitha Tarazed Tarf Taygeta
    Tegmine Tejat Thuban Tiaki Toliman Tureis Vega Wasat Wazn Wezen Wurren Yildun Zaniah Zaurak
    Zibal Zosma Zhang Alruba Aljanah Bunda Ginan Imai Larawag Sterope
    """.split()  # noqa: SIM905
)

RIVAL_NAMES = tuple(
    f"{title} {name}"
    for title in ("Admiral", "Marshal", "Commodore")
    for name in """
    Voss Okoro Thane Ishikawa Brandt Quill Zadeh Lomax Ferro Ngata Drake Holt
    """.split()  # noqa: SIM905
)
