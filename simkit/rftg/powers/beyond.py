"""Ideas that the language cannot say, and the nearest that it can."""

import re
from typing import NamedTuple


class Idea(NamedTuple):
    """How to recognize one, what to call it, and what to offer in its place."""

    pattern: str
    name: str
    column: str
    nearest: str


IDEAS = (
    Idea(
        r"\b(?:steal|take)s? .*\bgoods?\b",
        "taking a rival's good",
        "produce",
        "each rival discards 1 good; produce on a windfall world",
    ),
    Idea(
        r"\b(?:holds?|stores?) (?:up to )?(?:\d+|two|three) goods",
        "a second good on a world with a kind",
        "produce",
        "move all Rare goods here at the start",
    ),
    Idea(
        r"\b(?:cannot|can't) be (?:placed by paying|paid for|bought)",
        "a ban on paying for one world",
        "keywords",
        "Xeno",
    ),
    Idea(
        r"\b(?:cop(?:y|ies|ying)|mimic|duplicate|borrow|imitate)\b"
        r"|\buse .*(?:rival|opponent|player)'s",
        "copying a power",
        "produce",
        "gain 1 card per 4 developments in rivals' tableaus",
    ),
    Idea(
        r"\bdiscard pile\b|\b(?:from|in|of|through|among) (?:the |your )?discards?\b"
        r"|\bdiscarded cards?\b",
        "taking from the discards",
        "explore",
        "see 3 more",
    ),
    Idea(
        r"\b(?:look|peek|reveal|see|show)s?\b.*\b(?:rival|opponent|player)'?s?'? hands?\b",
        "looking at a rival's hand",
        "other",
        "choose last",
    ),
    Idea(
        r"\bsteal|\btake\b.* from (?:an?|each|another|any) (?:rival|opponent|player|other)",
        "taking things from a rival",
        "consume",
        "gain 1 card; each rival discards 1 card",
    ),
    Idea(
        r"\b(?:give|pass)\b.* to (?:an?|each|another|the)\b|\b(?:swap|exchange)\b",
        "handing cards to another player",
        "produce",
        "discard 1 card; each rival gains 1 card",
    ),
    Idea(
        r"\bdestroy|\b(?:remove|discards?)\b.*\b(?:developments?|worlds?)\b.*\btableau",
        "removing another card from a tableau",
        "settle",
        "may take over a world from an armed empire, destroying it",
    ),
    Idea(
        r"\b(?:search|tutor|name a card|top of the (?:deck|supply)|top \d+ cards)\b",
        "searching or arranging the supply",
        "explore",
        "see 5 more",
    ),
    Idea(
        r"\b(?:extra|additional|second|another|two|2) (?:actions?|phases?|turns?)\b"
        r"|\brepeat\b|\bskip\b",
        "adding or skipping actions and phases",
        "settle",
        "may place another world",
    ),
    Idea(
        r"\bonce (?:per|a) game\b|\bfirst time\b",
        "a use once in a game",
        "consume",
        "may discard this card for 3 VP",
    ),
    Idea(
        r"\bdoubl|\btwice as\b|\btripl", "doubling", "consume", "gain 1 VP after consuming a good"
    ),
    Idea(
        r"\bcounts? as\b|\btreat\b|\bbecomes?\b|\bchange\b.*\bkind\b",
        "changing what a card or a good is",
        "trade",
        "draw 2 more for a Novelty good",
    ),
    Idea(
        r"\bcannot be (?:taken|attacked|targeted)|\bimmune\b", "immunity", "settle", "defense +20"
    ),
    Idea(
        r"\b(?:cannot|can't|may not) (?:place|conquer|settle|develop|build)",
        "a ban on placing",
        "settle",
        "military -20 against a Rebel world",
    ),
    Idea(
        r"\b(?:tokens?|counters?|markers?)\b|\bunder this\b",
        "tokens on a card",
        "develop",
        "save 1 card of a payment",
    ),
    Idea(
        r"\b(?:roll|die|dice|coin|random(?:ly)?)\b",
        "a roll or a random choice",
        "consume",
        "name a number and draw if lucky",
    ),
    Idea(
        r"\b(?:choose one|either)\b|\bgain \d+ \w+ or \d",
        "a choice between effects",
        "consume",
        "gain 1 card; may discard 1 card for 1 VP",
    ),
    Idea(
        r"\b(?:a|one|1|target|chosen|the leading) (?:rival|opponent) (?:of your choice )?"
        r"(?:discards|loses|gains|draws)|\b(?:left|right|neighbou?r|leader)\b(?! over)",
        "singling out one rival",
        "consume",
        "each rival discards 1 card",
    ),
    Idea(
        r"\bscore\b(?! \d)|\b(?:behind|last place|winning|losing)\b",
        "counting the score",
        "produce",
        "gain 1 card with the fewest chips",
    ),
    Idea(
        r"\b(?:(?!per |most |fewer |more |no )[a-z-]+ cards?|worlds?|developments?)"
        r" in (?:your )?hand",
        "counting what sort of cards are in a hand, which is secret,",
        "settle",
        "military +1 per 3 cards in hand",
    ),
    Idea(
        r"\breturn\b.*\bhand\b",
        "taking a placed card back",
        "settle",
        "may replace a world with one costing up to 3 more",
    ),
)


def idea_in(text: str) -> Idea | None:
    """The first that a text seems to be about."""
    return next((idea for idea in IDEAS if re.search(idea.pattern, text, re.IGNORECASE)), None)
