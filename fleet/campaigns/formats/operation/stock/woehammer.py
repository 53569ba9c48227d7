from fleet.campaigns.formats.operation.plan.parts import Chapter, Ending, Plan, Sequel
from fleet.campaigns.formats.operation.stock.cast import stock_enemy

OUTRIDERS = stock_enemy("woehammer", "The Hedge Wardens", "The Wandering Thicket", 80)
THICKET = stock_enemy("woehammer", "House Ironwood", "The Wandering Thicket", 95)
BAILIFFS = stock_enemy("woehammer", "The Bailiffs", "The Debt Collectors", 80)
GARRISON = stock_enemy("woehammer", "The Old Growth", "The Wandering Thicket", 90)
HOST = stock_enemy("woehammer", "The Final Notice", "The Debt Collectors", 110)

PLAN = Plan(
    game="woehammer",
    name="The Last Ember",
    difficulty=100,
    text=(
        "The Synod carried a thousand embers away from its dead sun, and all but one have "
        "gone out. That one burns aboard your flagship.\n\n"
        "An astronomer has found a young star that might take the flame. It lies beyond the "
        "Verdant Drift, and the road there was built with money borrowed from the Wreckers’ "
        "League."
    ),
    chapters=(
        Chapter(
            key="hedge",
            title="The Hedge",
            mission="fleet-action",
            enemy=OUTRIDERS,
            text=(
                "The Drift has grown a border across your road. Its wardens explain that fire "
                "is not allowed in the forest, and offer to put yours out for you.\n\n"
                "The Archdeacon asks them once to stand aside, as the rite requires."
            ),
            won=Sequel(
                next="seal",
                text=(
                    "The wardens give way. One of them, who dislikes his cousins, mentions "
                    "that a dead admiral’s seal would make half of the Drift’s houses let you "
                    "pass."
                ),
                requisition=15,
            ),
            lost=Sequel(
                next="beacons",
                text=(
                    "You are driven off the road, into a reach where no one may sail without "
                    "the beacons’ leave. The beacons belong to the League."
                ),
            ),
        ),
        Chapter(
            key="seal",
            title="The Admiral’s Seal",
            mission="admirals-seal",
            enemy=THICKET,
            text=(
                "The admiral has been dead for sixty years, and her family is still not "
                "speaking. Whoever holds her seal may give orders in her name. House Ironwood "
                "has just learned that you know this."
            ),
            won=Sequel(
                next="tithe",
                text=(
                    "Under the seal, a house of shipwrights discovers that it has always been "
                    "your friend. Its yards are open to you."
                ),
                boon="shipyard",
            ),
            lost=Sequel(
                next="tithe",
                text=(
                    "House Ironwood has the seal, and every harbour in the Drift closes. The "
                    "pilgrims behind you will have to be fed from your own barges."
                ),
            ),
        ),
        Chapter(
            key="beacons",
            title="A Matter of Arrears",
            mission="three-beacons",
            enemy=BAILIFFS,
            text=(
                "The League’s bailiffs meet you with a bill for the beacons, the road, and "
                "interest since the death of your sun. The Archdeacon proposes to relight the "
                "beacons with holy fire, and call it even."
            ),
            won=Sequel(
                next="tithe",
                text=(
                    "The beacons burn gold. Some of the League’s unpaid surgeons are so moved "
                    "that they change sides."
                ),
                requisition=10,
                boon="hospital",
            ),
            lost=Sequel(
                next="tithe",
                text=(
                    "The bailiffs keep the beacons, and add the cost of the battle to your "
                    "account. You go round the long way, and the stores run low."
                ),
            ),
        ),
        Chapter(
            key="tithe",
            title="Bread for the Pilgrims",
            mission="grain-road",
            enemy=THICKET,
            text=(
                "Two hundred thousand pilgrims follow the ember, and they have reached the "
                "last port with nothing to eat. Three barges hold all that is left.\n\n"
                "The Drift regards grain as stolen seed."
            ),
            won=Sequel(
                next="shoals",
                text=(
                    "The pilgrims eat, and sing all night. Old gunners come forward from "
                    "among them to drill your crews. Ahead there is only the shoals, and then "
                    "the star."
                ),
                requisition=25,
                boon="academy",
            ),
            lost=Sequel(
                next="flag",
                text=(
                    "The pilgrims go hungry, and you scatter the fleet to forage for them. "
                    "The flagship is left almost alone, which the League has been waiting "
                    "for."
                ),
            ),
        ),
        Chapter(
            key="shoals",
            title="The Shoals",
            mission="run-the-shoals",
            enemy=THICKET,
            text=(
                "You can see the young star now, through a belt of tumbling rock. House "
                "Ironwood is drawn up on the far side. There is no need to beat them, only to "
                "be past them."
            ),
            won=Sequel(
                next="bastion",
                text=(
                    "You come out into the light with the Drift’s main fleet still turning "
                    "round behind you. Only one fortress stands between the ember and the "
                    "star."
                ),
                requisition=20,
            ),
            lost=Sequel(
                next="shrine",
                text=(
                    "The way is shut. The Archdeacon has the ember carried into an old "
                    "fortress at the edge of the light, to be thrown from there. It will take "
                    "time, and the League is close behind."
                ),
            ),
        ),
        Chapter(
            key="flag",
            title="Distraint",
            mission="flag-at-bay",
            enemy=BAILIFFS,
            text=(
                "The League has had the ember valued, and finds that it just covers the debt. "
                "Its bailiffs have come to take it, together with the ship that it is in.\n\n"
                "Your foragers have been recalled. Last until they come."
            ),
            won=Sequel(
                next="bastion",
                text=(
                    "The bailiffs withdraw, and leave behind an excellent chart. It shows a "
                    "back way to the star, with only one fortress on it."
                ),
                requisition=30,
            ),
            lost=Sequel(
                next="shrine",
                text=(
                    "A deacon gets the ember away in a lifeboat, wrapped in her coat. She "
                    "brings it to an old fortress within sight of the star, and the whole "
                    "League follows her there."
                ),
            ),
        ),
        Chapter(
            key="bastion",
            title="The Bastion",
            mission="break-the-bastion",
            enemy=GARRISON,
            text=(
                "The Drift’s oldest tree has been growing round the star’s one safe approach "
                "for nine hundred years, and is now mostly guns.\n\n"
                "The ember has begun to gutter. There will not be time for a second attempt."
            ),
            won=Sequel(
                next="dawn",
                text="The Bastion splits from crown to root, and the light comes through.",
            ),
            lost=Sequel(
                next="ash",
                text="The Bastion stands. Below decks, the singing falters and stops.",
            ),
        ),
        Chapter(
            key="shrine",
            title="The Final Notice",
            mission="break-the-bastion",
            side="b",
            enemy=HOST,
            text=(
                "The deacons have built a great sling on the fortress roof, and need until "
                "the end of the litany to aim it. The League has brought every hull that it "
                "ever seized.\n\n"
                "Hold the walls until the amen."
            ),
            won=Sequel(
                next="spark",
                text="The sling lets go. A very small light sets out across a very large dark.",
            ),
            lost=Sequel(
                next="ash",
                text="The bailiffs reach the roof with two verses still to sing.",
            ),
        ),
    ),
    endings=(
        Ending(
            key="dawn",
            title="Second Dawn",
            victory=True,
            text=(
                "The Archdeacon tips the ember into the star with a pair of kitchen tongs. "
                "The astronomers say that it can have made no difference. Everyone else saw "
                "it brighten.\n\n"
                "Next spring, the Drift asks whether it might plant something there."
            ),
        ),
        Ending(
            key="spark",
            title="A Spark, Thrown Far",
            victory=True,
            text=(
                "The ember will take eleven years to fall into the star, and no bailiff can "
                "catch it now. The League writes off the debt, with a bad grace.\n\n"
                "The pilgrims anchor their ships in rows, facing the light, and settle down "
                "to watch."
            ),
        ),
        Ending(
            key="ash",
            title="Ash",
            text=(
                "The last ember goes out a little after midnight. The Synod sits in the dark "
                "for three days.\n\n"
                "On the fourth, a stoker points out that the galley stove was lit from it "
                "years ago, and has never been let go cold. It is a heresy. It is spreading "
                "fast."
            ),
        ),
    ),
)
