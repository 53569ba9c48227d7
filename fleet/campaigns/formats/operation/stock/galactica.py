from fleet.campaigns.formats.operation.plan.parts import Chapter, Ending, Plan, Sequel
from fleet.campaigns.formats.operation.stock.cast import stock_enemy

SCOUTS = stock_enemy("galactica", "The Outriders", "Raider Swarm", 80)
SWARM = stock_enemy("galactica", "The Pursuit", "Raider Swarm", 95)
PICKET = stock_enemy("galactica", "The Iron Picket", "Iron Picket", 95)
GUARD = stock_enemy("galactica", "The Works Guard", "Raider Swarm", 90)
HOST = stock_enemy("galactica", "The Whole Swarm", "Raider Swarm", 110)

PLAN = Plan(
    game="galactica",
    name="Forty Days of Water",
    difficulty=110,
    text=(
        "The convoy has forty days of water, and has been found by the enemy three times in a "
        "week. Somehow they always know where it will be.\n\n"
        "Amber Squadron is the only one with all of its craft. Find out how you are being "
        "followed, and then find somewhere to stop running."
    ),
    chapters=(
        Chapter(
            key="again",
            title="Found Again",
            mission="dogfight",
            enemy=SCOUTS,
            text=(
                "The convoy’s drives need twenty minutes to warm, and the raiders have "
                "arrived in five. They are only outriders, but whatever they see, the rest "
                "will know.\n\n"
                "You launch with your breakfast still on the table."
            ),
            won=Sequel(
                next="recorders",
                text=(
                    "The convoy gets away clean. In the quiet afterwards someone picks up a "
                    "faint call, from two of your own scouts that were given up for lost a "
                    "week ago."
                ),
                requisition=15,
            ),
            lost=Sequel(
                next="beacons",
                text=(
                    "The convoy has to leave before it is ready, and comes out scattered and "
                    "off its charts. Before anything else, you must learn where you are."
                ),
            ),
        ),
        Chapter(
            key="recorders",
            title="What the Scouts Saw",
            mission="recorders",
            enemy=SWARM,
            text=(
                "It is only their recorders that are calling. The scouts died on the way home "
                "with something to report, and the enemy has sent a flight to see that it "
                "stays unreported."
            ),
            won=Sequel(
                next="water",
                text=(
                    "The scouts had found a fuel works, hidden somewhere behind you, from "
                    "which the whole pursuit is fed. They had also found ice, and a drifting "
                    "repair tender that you take in tow."
                ),
                boon="shipyard",
            ),
            lost=Sequel(
                next="water",
                text=(
                    "The recorders are carried off. All that you have is the scouts’ last "
                    "heading, and at the end of it there is nothing but a moon of dirty ice. "
                    "That, at least, you can use."
                ),
            ),
        ),
        Chapter(
            key="beacons",
            title="Off the Charts",
            mission="beacons",
            enemy=PICKET,
            text=(
                "Two old beacons still mark this part of the sky. A craft that stays beside "
                "one can read a position from it. An enemy picket has had the same idea, and "
                "has thicker armour."
            ),
            won=Sequel(
                next="water",
                text=(
                    "With a true position the convoy gathers again, and the hospital ship is "
                    "the last to come in. The beacons also tell of an ice moon, two days off."
                ),
                requisition=10,
                boon="hospital",
            ),
            lost=Sequel(
                next="water",
                text=(
                    "The convoy gathers by guesswork, and it takes eleven days. The tanks are "
                    "nearly dry when a cook, looking out of a window, sees ice."
                ),
            ),
        ),
        Chapter(
            key="water",
            title="Two Days Left",
            mission="water_run",
            enemy=SWARM,
            text=(
                "The crews cut ice until their suits give out, and load it into three "
                "shuttles. By now the children are being told that thirst is a game.\n\n"
                "The shuttles are halfway home when the sky fills."
            ),
            won=Sequel(
                next="cloud",
                text=(
                    "There is water enough to wash in. Volunteers queue outside the ready "
                    "room, and a retired instructor takes your pilots in hand. For the first "
                    "time, the commander talks of turning round."
                ),
                requisition=25,
                boon="academy",
            ),
            lost=Sequel(
                next="wire",
                text=(
                    "What is saved will last a week. The commander splits the convoy to "
                    "search for more, and the enemy lays mines between the two halves."
                ),
            ),
        ),
        Chapter(
            key="cloud",
            title="The Hunters Hunted",
            mission="survey",
            enemy=PICKET,
            text=(
                "Raiders cannot fly this far without fuel. Their trails all bend back toward "
                "three clouds, and in one of those is the place that keeps them on your "
                "heels."
            ),
            won=Sequel(
                next="works",
                text=(
                    "There it is, in the last place that you look: two platforms, and a guard "
                    "that does not expect visitors."
                ),
                requisition=20,
            ),
            lost=Sequel(
                next="stand",
                text=(
                    "You find nothing, and are followed home. The convoy must stop to refuel "
                    "at its own two platforms, and now the enemy knows where they are."
                ),
            ),
        ),
        Chapter(
            key="wire",
            title="Through the Wire",
            mission="wire",
            enemy=SWARM,
            text=(
                "The other half of the convoy is flying into an ambush, and any signal would "
                "bring it on sooner. Someone has to go through the mines and tell them in "
                "person."
            ),
            won=Sequel(
                next="works",
                text=(
                    "They turn away in time. Better still, they have seen where the ambush "
                    "came from: a fuel works, left almost unguarded."
                ),
                requisition=30,
            ),
            lost=Sequel(
                next="stand",
                text=(
                    "The warning never arrives. The survivors limp in with dry tanks, and the "
                    "whole convoy has to lie at anchor while two platforms refill them."
                ),
            ),
        ),
        Chapter(
            key="works",
            title="The Fuel Works",
            mission="fuel_works",
            enemy=GUARD,
            text=(
                "Without these platforms the pursuit stops where it is. The deck crew have "
                "loaded everything that will explode, and chalked the names of the lost ships "
                "on it.\n\n"
                "The convoy is not waiting for you. Catch it up afterwards."
            ),
            won=Sequel(
                next="shore",
                text=(
                    "The second platform burns so brightly that the convoy sees it, a day ahead."
                ),
            ),
            lost=Sequel(
                next="running",
                text="The works are scorched, and still pumping as you turn for home.",
            ),
        ),
        Chapter(
            key="stand",
            title="At Anchor",
            mission="fuel_works",
            side="b",
            enemy=HOST,
            text=(
                "Until the platforms have done their work, not one ship of the convoy can "
                "move. Everyone who is not flying has gone to a window.\n\n"
                "The enemy has sent all that it has. So have you."
            ),
            won=Sequel(
                next="slipped",
                text="The last hose is cast off, and the convoy goes like a flock of birds.",
            ),
            lost=Sequel(
                next="running",
                text="The platforms are lost, with the tanks half filled.",
            ),
        ),
    ),
    endings=(
        Ending(
            key="shore",
            title="A Shore",
            victory=True,
            text=(
                "A week goes by with no alarm, and then a month. On the ninetieth day a scout "
                "comes home with mud on her boots.\n\n"
                "It is not much of a world, and it rains nearly all the time. No one has ever "
                "been heard to complain of that."
            ),
        ),
        Ending(
            key="slipped",
            title="Slipped Away",
            victory=True,
            text=(
                "The enemy spent its fuel on that last attack, and can only watch you go. It "
                "will find more, but by then your trail will be cold.\n\n"
                "The ready room’s board is wiped clean. Someone writes on it, for tomorrow, "
                "“Nothing.”"
            ),
        ),
        Ending(
            key="running",
            title="Still Running",
            text=(
                "The ships that can go on take in the people from those that cannot. The "
                "convoy is smaller now, and so the water goes further.\n\n"
                "The alarm sounds again on the fourth day. You are already in your seat."
            ),
        ),
    ),
)
