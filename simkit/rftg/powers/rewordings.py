"""Other ways in which people say what the language can, and the language's own words for them."""

import re

_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_THINGS = r"(?:cards?|chips?|VPs?|prestige|(?:\S+ )?goods?)"
_PHASES = "explore|develop|settle|trade|consume|produce"
_EVENT = r"(?:when(?:ever)?|after|each time|every time|if)"
_DOES = {"place": "placing", "conquer": "conquering", "sell": "selling"}
_DOES |= {"consume": "consuming", "produce": "producing"}

# In order: each works on what the earlier ones leave.
_REWORDINGS = [
    *((rf"\b{word}\b", str(number)) for number, word in enumerate(_NUMBERS, start=1)),
    (r"^you (?:may|can) |^can |^optionally,? ", "may "),
    (r"^(?:you |once (?:a|per) phase,? )|,? once (?:a|per) phase$", ""),
    (r"\bvictory points?\b|\bpoints?\b|\bpts?\b|\bVP chips?\b", "VP"),
    (r"\bopponent", "rival"),
    (r"\b(?:each|every|all|the) other players?\b|\b(?:every|all) rivals?\b", "each rival"),
    (r"^(?:rivals|other players)\b", "each rival"),
    (r"^(?:everyone|everybody|all players|every player)\b", "each player"),
    (r"\b(?:another|any other) player\b|\b(?:an|any) rival\b", "a rival"),
    (r"\b(?:other players|each rival)'s? tableau[sx]?\b|\ba rival's tableau", "rivals' tableaus"),
    (r"\b(?:your rivals|rivals|each rival) (?:have|has|own|owns)$", "in rivals' tableaus"),
    (
        r" (?:that )?you (?:have|own|control|hold)(?! (?:an?|no|the|at|more|fewer|\d+)\b)"
        r"| in (?:the )?tableau$",
        "",
    ),
    (r"\bin (?:your|the) hand\b", "in hand"),
    (r" from (?:your |their |the )?hand\b| (?:in )?this phase(?<!chose this phase)$", ""),
    (rf" (?:during|in) (?:the )?(?:{_PHASES})(?: phases?)?\b", ""),
    (rf"(at the (?:start|end)) of (?:the |each |every |your )?(?:(?:{_PHASES}) )?phase", r"\1"),
    (r"\b(?:each|every|per|once (?:a|per)) round$", "at the start"),
    (r"\bat (?:the )?(?:beginning|start)\b", "at the start"),
    (r"\bat (?:the )?(?:game end|end of the game)$", ""),
    (r"\bplanet", "world"),
    (r"(?<=good) of any kind|(?<=goods) of any kinds?|(?<=\d) any(?= good)", ""),
    (r"\bany good\b", "1 good"),
    (r"\bgain(s?) -(?=\d)", r"lose\1 "),
    (r"\b(\d+)-VP (\w+)", r"\2 worth \1 VP"),
    (r"\b(?:are|is) free$", "cost 0"),
    (
        r"\b(?:an?|1) (?:second|additional|extra|more) (?=(?:\S+ )*?(?:world|development))",
        "another ",
    ),
    (r"\bdevs?\b", "development"),
    (r"\b(?:non ?military|peaceful|civilian) (?=world)", "non-military "),
    (
        rf"\b(gains?|draws?|discards?|spend|pay|loses?|sell) an? (?={_THINGS}(?! with)\b)",
        r"\1 1 ",
    ),
    (r"\b(?:get|take|receive|earn|score|add)(s?) \+?(?=\d)", r"gain\1 "),
    (r"\b(draw|see|keep)(s?) \+?(\d+) (?:extra|additional|more) cards?", r"\1\2 \3 more"),
    (r"\b(draw|see|keep)(s?) \+?(\d+) (?:fewer|less) cards?", r"\1\2 \3 fewer"),
    (r"\b(draw|see|keep)(s?) (\d+) cards? (more|fewer|less)", r"\1\2 \3 \4"),
    (r"\b(draw|see|keep)(s?) \+(\d+)(?: cards?)?(?! more)", r"\1\2 \3 more"),
    (r"\b(draw|see|keep)(s?) -(\d+)(?: cards?)?", r"\1\2 \3 fewer"),
    (
        r"\bdraw (\d+)(?: cards?)?,? (?:and |then |and then )+discard (\d+)(?: cards?)?",
        r"draw \1 and discard \2",
    ),
    (r"\bdraw(s?) (\d+)(?: cards?)?\b(?! more| fewer| and discard)", r"gain\1 \2 cards"),
    (r"\b(gains?) \+", r"\1 "),
    (r"\bgain (?=[+-]?\d+ military)", ""),
    (r"(?<![\w+-])([+-]\d+) (?:to )?(military|cost|defense|hand limit)\b(?! worlds?)", r"\2 \1"),
    (r"(^|for |has )(\d+) (?:more )?military\b(?! worlds?)", r"\1military +\2"),
    (r"^hand size", "hand limit"),
    (r"^hand limit (?:is |of )?1([1-9])\b", r"hand limit +\1"),
    (r"(^|for |has )(military|defense|hand limit(?= [1-5]\b)) (\d)", r"\1\2 +\3"),
    (r"(^|for )cost (?=[1-9])", r"\1cost -"),
    (r"(?:pays?|costs?) (\d+) (?:less|fewer)|reduce (?:the )?cost by (\d+)", r"cost -\1\2"),
    (r"(?:pays?|costs?) (\d+) more", r"cost +\1"),
    (r"^(?!each |may )(.+) (cost (?:[+-]\d+|0))$", r"\2 on a \1"),
    (
        r"(cost [+-]\d+|cost 0) (?:for|on|to place|when placing) (?!each\b|every\b)(?:an? )?",
        r"\1 on a ",
    ),
    (r"\b(?:vs\.?|versus|against) (?:an? )?", "against a "),
    (r"\b(?:for|per) (?:each|every)(?! rival$) ", "per "),
    (r"\bper (?:pair|set) of (?!.*\+)", "per 2 "),
    (rf"\b{_EVENT} (?:this (?:card |world )?is )?(?:placed|played)\b", "after placing this card"),
    (r"\b(?:play|build|settle|develop)(s?) (?=an? |this )", r"place\1 "),
    (r"\b(?:playing|building|settling|developing) (?=an? |this )", "placing "),
    *((rf"\b{_EVENT} you {verb}\b", f"after {doing}") for verb, doing in _DOES.items()),
    (rf"\b(?:when|on|upon) (?={'|'.join(_DOES.values())})", "after "),
    (rf"\b{_EVENT} (?=(?:a rival|any player) (?:{'|'.join(_DOES)})s)", "after "),
    (r"\bafter placing (?:this(?: world| development)?|it)\b(?! card)", "after placing this card"),
    (r"\bif this world has (a|no) good", r"with \1 good here"),
    (r"\bon this world\b", "here"),
    (r" without trade powers$", ""),
    (r"\bthe (?:largest|biggest) tableau", "the most cards"),
    (r"\bthe smallest tableau", "the fewest cards"),
    (r"\b(more|fewer) (.+) than (?:each|any|every) (?:rival|other)$", r"the \1 \2"),
    (r"\bthe more ", "the most "),
    (r"\bthe fewer ", "the fewest "),
    (r"(if a rival chose (.+?)),? (?:and|but) you did(?: not|n't)", r"\1 unless you chose \2"),
    (r"\b(?:put|place|gain|produce) (?:a|1) good (?=here|on )", "produce "),
    (r"\bif you (?:choose|select(?:ed)?|pick(?:ed)?|call(?:ed)?)\b", "if you chose"),
    (r"\bif you (?:did not|didn't|do not) choose\b", "unless you chose"),
    (r"\bif (?:no rival|nobody else|no one else) (?:chose|chooses)\b", "unless a rival chose"),
    (r"\bchose this action\b", "chose this phase"),
    (r"\b(?:if|while|when|as long as) you (?:have|hold|own|control)\b", "with"),
    (r"\b(?:without|unless you have) (?:an? |any )?", "with no "),
    (r"\bif a rival has (an? .+)", r"with \1 in rivals' tableaus"),
    (r"\b(?:of cost|with cost|that costs?|which costs?) (?=\d)", "costing "),
    (r"\b(costing|worth|defense) at least (\d+)", r"\1 \2 or more"),
    (r"\b(costing|worth|defense) at most (\d+)", r"\1 \2 or less"),
    (r"\bor (?:higher|greater|above|over)\b", "or more"),
    (r"\bor (?:lower|below|under)\b", "or less"),
    (r"(?<!start )(with |with .* (?:and|or) )(\d+) (?!or |VP|and |to |\+)", r"\1\2+ "),
    (
        r"(?:, ?| \(| )(?:max(?:imum)?(?: of)?|at most|up to|no more than) (\d+)(?: times)?\)?$",
        r", up to \1 times",
    ),
    (r"^(?=(?:spend|pay|discard) (?:\d|this).* (?:for|to) )", "may "),
    (
        rf"^may (spend|discard) up to (\d+) ({_THINGS}) (for .+?)(?: each)?$",
        r"may \1 1 \3 \4, up to \2 times",
    ),
    (r"\b(discard this) (?:world|development)\b", r"\1 card"),
    (r"^consume |^exactly (?=\d+ \S* ?goods?)", ""),
    (r" ?(?:->|→|=>) ?", " for "),
    (r"^(start with \d+) (?:more|extra|additional) cards?", r"\1 card more"),
    (r"^(start with \d+) (?:fewer|less) cards?", r"\1 card fewer"),
    (r"^(plus )?\+?(-?\d+) VPs? (?=per|with)", r"\1\2 "),
    (
        r"\b(\w+) or (\w+) (?=worlds?\b|cards?\b|developments?\b)(?<!more )(?<!less )(?<!fewer )",
        r"\1/\2 ",
    ),
]
_COMPILED = [(re.compile(pattern, re.IGNORECASE), words) for pattern, words in _REWORDINGS]
# What one column says for what another would.
_BY_COLUMN = {
    "explore": [(r"\bdraw(s?) (\d+ (?:more|fewer))", r"see\1 \2")],
    "trade": [(r"^\+?(\d+) (?:more )?cards? (?=for)", r"draw \1 more ")],
    "goal": [(r"(^|and |or )(\d+) (?!or |VP|and |to |\+)", r"\1\2+ ")],
    "bonus": [(r"^(?:gain )?(\d+) VPs? ", r"\1 "), (r"^lose (\d+) VPs? ", r"-\1 ")],
    "": [
        (r"^\+?(?=\d+ (?:VP|cards?|prestige)\b(?!.* for \d))", "gain "),
        (r"^(?=\d+ (?:\S+ )?(?:goods?|cards?|chips?) .*for )", "may spend "),
    ],
}


def rewordings(text: str, column: str) -> list[str]:
    """What a text may have meant, each a step further from it than the last."""
    texts = [text]
    extra = [
        (re.compile(p, re.IGNORECASE), w)
        for key in (column, "")
        for p, w in _BY_COLUMN.get(key, [])
    ]
    for pattern, words in [*_COMPILED, *extra]:
        reworded = " ".join(pattern.sub(words, texts[-1]).split())
        texts += [reworded] * (reworded != texts[-1])
    return texts[1:]
