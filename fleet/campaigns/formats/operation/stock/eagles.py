from fleet.campaigns.formats.operation.plan.parts import Chapter, Ending, Plan, Sequel
from fleet.campaigns.formats.operation.stock.cast import stock_enemy

TOLLMEN = stock_enemy("eagles", "Ashfall Tollmen", "Red Reckoning", 80)
RAIDERS = stock_enemy("eagles", "Marrow’s Raiders", "Red Reckoning", 95)
BESIEGERS = stock_enemy("eagles", "The Besiegers", "Red Reckoning", 70)
SWARM = stock_enemy("eagles", "The Slag Storm", "Slag Storm", 95)
CHOIR = stock_enemy("eagles", "The Evensong", "Evensong", 75)
MARROW = stock_enemy("eagles", "Captain Marrow", "Red Reckoning", 90)
HOST = stock_enemy("eagles", "Marrow’s Whole Host", "Red Reckoning", 90)

PLAN = Plan(
    game="eagles",
    name="The Ninth Port",
    difficulty=100,
    text=(
        "Nine ports pay for the Warden navy. This quarter only eight have paid, and the "
        "ninth, Candlewick, has stopped answering its letters.\n\n"
        "The auditors have sent your flight to find out why. You are to bring back either the "
        "money or a good excuse, and to keep your receipts."
    ),
    chapters=(
        Chapter(
            key="toll",
            title="The Toll",
            mission="dogfight",
            enemy=TOLLMEN,
            text=(
                "A day short of Candlewick, a buoy that is on no chart asks you for a toll. "
                "The fighters behind it wear Ashfall red, and look as if they have been "
                "collecting for some time.\n\n"
                "Nothing in your orders covers paying a toll. Arm your guns."
            ),
            won=Sequel(
                next="wreck",
                text=(
                    "One of the tollmen talks in return for a tow. A Captain Marrow has shut "
                    "the lane, and broke up Candlewick’s mail ship for carrying something "
                    "that she wanted."
                ),
                requisition=15,
            ),
            lost=Sequel(
                next="dust",
                text=(
                    "You break off into the dust with the tollmen jeering on an open channel. "
                    "The lane is closed to you, so you will have to find a way in that has no "
                    "lane."
                ),
            ),
        ),
        Chapter(
            key="wreck",
            title="The Mail Ship",
            mission="black-box",
            enemy=RAIDERS,
            text=(
                "The mail ship lies in two halves among the rocks, with a season’s letters "
                "drifting round her. Her recorders are still calling. Marrow’s people can "
                "hear them too."
            ),
            won=Sequel(
                next="bread",
                text=(
                    "The recorders hold the harbourmaster’s last letter. Candlewick is "
                    "besieged, and nearly out of food. They also hold the codes to a "
                    "mothballed Warden yard, which opens for you."
                ),
                boon="shipyard",
            ),
            lost=Sequel(
                next="bread",
                text=(
                    "The raiders get away with the recorders. You are left with a sack of "
                    "ordinary mail, and every letter in it is about the price of bread."
                ),
            ),
        ),
        Chapter(
            key="dust",
            title="The Back Way",
            mission="soundings",
            enemy=CHOIR,
            text=(
                "The Quiet Choir charted this dust long ago, and left the chart in four "
                "buoys. They do not lend it out. Your engines, they tell you politely, are "
                "the loudest thing that they have heard in years."
            ),
            won=Sequel(
                next="bread",
                text=(
                    "The chart shows a way in, and a Choir hospice beside it. Having lost the "
                    "argument, the sisters agree to take your wounded, provided that they "
                    "suffer quietly."
                ),
                requisition=10,
                boon="hospital",
            ),
            lost=Sequel(
                next="bread",
                text=(
                    "You grope through the dust for six days with no chart, and come out by "
                    "luck. The first thing that you hear is Candlewick, asking anyone at all "
                    "for flour."
                ),
            ),
        ),
        Chapter(
            key="bread",
            title="Nine Days of Flour",
            mission="grain-run",
            enemy=BESIEGERS,
            text=(
                "Candlewick has not paid because Candlewick is starving. Three grain "
                "freighters have been hiding outside the siege for a month, waiting for an "
                "escort.\n\n"
                "You have no authority to escort anything. You sign for them anyway."
            ),
            won=Sequel(
                next="relays",
                text=(
                    "The bakeries light their ovens before the last freighter has docked. The "
                    "port’s old pilots turn out to teach yours every trick of these skies. "
                    "Now you can think about hitting back."
                ),
                requisition=25,
                boon="academy",
            ),
            lost=Sequel(
                next="runner",
                text=(
                    "Too little gets through. The harbourmaster thanks you, halves the "
                    "ration, and asks whether anyone outside knows what is happening here. No "
                    "one does."
                ),
            ),
        ),
        Chapter(
            key="relays",
            title="Marrow’s Ears",
            mission="twin-relays",
            enemy=SWARM,
            text=(
                "Marrow holds a dozen quarrelling crews together through two stolen relays. "
                "Take those for an hour, and you can tell each crew what the others are being "
                "paid."
            ),
            won=Sequel(
                next="reckoning",
                text=(
                    "You read out the accounts on every channel. By morning half of the siege "
                    "has gone home in a temper, and Marrow’s own station lies open."
                ),
                requisition=20,
            ),
            lost=Sequel(
                next="watch",
                text=(
                    "The relays stay hers, and she uses them to call in every ship that she "
                    "has. They are coming for Candlewick’s signal station, the last voice "
                    "that the port has left."
                ),
            ),
        ),
        Chapter(
            key="runner",
            title="Someone Must Be Told",
            mission="gauntlet",
            enemy=SWARM,
            text=(
                "The only way to get word to the navy is to carry it, through the mines that "
                "Marrow has sown across the outer lane. The harbourmaster gives each of you a "
                "copy of the letter. She does not say why she made so many."
            ),
            won=Sequel(
                next="reckoning",
                text=(
                    "The letter gets out, and a Warden cruiser is seen to turn this way. Most "
                    "of the siege leaves to look at something else. You slip back in behind "
                    "them, and find Marrow’s station thinly guarded."
                ),
                requisition=30,
            ),
            lost=Sequel(
                next="watch",
                text=(
                    "The picket turns you back. That leaves the old signal station, which can "
                    "reach the navy if it sends at full power for long enough. Marrow will "
                    "hear it first."
                ),
            ),
        ),
        Chapter(
            key="reckoning",
            title="The Reckoning",
            mission="last-watch",
            side="b",
            enemy=MARROW,
            text=(
                "Marrow’s station is calling her scattered crews back, and promising them the "
                "port to share. If it finishes, the siege begins again, and Candlewick will "
                "not last another.\n\n"
                "Silence it. She will be flying in its defence herself."
            ),
            won=Sequel(
                next="paid",
                text="The station goes dark in the middle of a promise.",
            ),
            lost=Sequel(
                next="written-off",
                text="The call goes out whole. One by one, the red lights come back.",
            ),
        ),
        Chapter(
            key="watch",
            title="The Last Watch",
            mission="last-watch",
            enemy=HOST,
            text=(
                "The signal station has begun to send. Its crew have locked themselves in, "
                "and asked you not to tell them how it is going.\n\n"
                "Every ship that Marrow has is on its way. Keep them off until the message is "
                "through."
            ),
            won=Sequel(
                next="relieved",
                text=(
                    "The last word goes out. A long minute later, someone very far away says, "
                    "“Received.”"
                ),
            ),
            lost=Sequel(
                next="written-off",
                text="The signal stops, a few words short of saying where it came from.",
            ),
        ),
    ),
    endings=(
        Ending(
            key="paid",
            title="Paid in Full",
            victory=True,
            text=(
                "With no one to pay them, the corsairs drift away. Candlewick settles its "
                "account in the spring, partly in bread.\n\n"
                "The auditors query your ammunition, your fuel and three freighters. The "
                "harbourmaster answers them herself, at length, and they never write to you "
                "again."
            ),
        ),
        Ending(
            key="relieved",
            title="Relieved",
            victory=True,
            text=(
                "The navy arrives in its own time, and Marrow leaves just ahead of it. She "
                "will be back some day, but the port is alive to worry about it.\n\n"
                "There is a bar on the docks where your pilots’ names are painted over the "
                "door, and their money is no good."
            ),
        ),
        Ending(
            key="written-off",
            title="Written Off",
            text=(
                "Candlewick opens its docks to Marrow, who at least feeds it. You bring out "
                "whoever will fit behind a pilot’s seat.\n\n"
                "The navy’s stationery is reprinted to say eight ports. Your pilots keep the "
                "old sheets, and mean to use them again."
            ),
        ),
    ),
)
