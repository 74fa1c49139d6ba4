"""The part of the report that needs `simkit annotate`."""

from collections.abc import Iterable
from pathlib import Path

import polars as pl

from simkit.analysis.dataset.sample import Sample
from simkit.analysis.measures.galaxy import decisions as measures
from simkit.analysis.scan.annotated import AnnotatedTable
from simkit.analysis.stats.rates import Mean
from simkit.core.shell import quoted
from simkit.report.balance.blocks import drawn
from simkit.report.parts import figures
from simkit.report.parts.labels import in_words
from simkit.report.parts.sections import Section
from simkit.report.parts.tables import Average, CardName, Column, Key, Percent, Share, Table, Text
from simkit.runs.progress import counted
from simkit.runs.storage.annotations import annotations_of

TITLE = "Inside the games"
DRAWN = 15
FEW_SEATS = 30


def _columns(shown: Iterable[Mean]) -> list[Column]:
    return [(Percent if m.unit == "rate" else Average)(m.name, m.title) for m in shown]


def _well_known(frame: pl.DataFrame, measure: Mean) -> pl.DataFrame:
    """For a figure: the rows with enough seats behind them, if there are any."""
    rows = frame.filter(pl.col(f"{measure.name}_n") >= FEW_SEATS)
    return rows if len(rows) else frame


def _earnings(events: AnnotatedTable) -> Section:
    words = events.sample.lexicon
    frame, card = measures.card_earnings(events, words), words.card
    title = f"What each {card}'s powers earn"
    text = (
        f"The mean over a whole game, for a seat that had the {card} in its {words.tableau}, so a"
        f" {card} that comes early earns more. Income is the {words.currency} that it gave, less"
        " any that it cost to use, plus its discounts. Military is not counted."
    )
    known = _well_known(frame, measures.INCOME)
    pictures = [
        drawn(
            "card_earnings",
            f"The {card.plural} with the most income, with 95% intervals.",
            figures.estimates,
            *(known.head(DRAWN), "card", "income", f"Income a game, in {words.currency}"),
            *(None, False),
        )
    ]
    if "chips" in frame.columns:
        most = known.sort("chips", descending=True, maintain_order=True).head(DRAWN)
        shown = most, "card", "chips", "VP chips a game", None, False
        caption = "Those that earn the most VP chips."
        pictures.append(drawn("card_chips", caption, figures.estimates, *shown))
    earned = [Average(key, name) for key, (name, _) in measures.EARNINGS.items() if key in frame]
    columns = [CardName("card", card.capitalized.singular), *_columns([measures.INCOME]), *earned]
    return Section(title, [text], pictures, [Table("card_earnings", title, frame, columns, True)])


def _payments(events: AnnotatedTable) -> Section:
    words, title = events.sample.lexicon, "What is used as payment"
    frame, who = measures.payments(events, words), (measures.PER_SEAT, measures.PER_WINNER)
    texts = [f"How a seat pays for its {words.tableau} in a game, by printed cost or defense."]
    ends = ("", "_low", "_high")
    both = pl.concat(
        frame.select("way", who=pl.lit(m.title), **{f"x{end}": m.name + end for end in ends})
        for m in who
    )
    shown = both, "way", "who", "x", "Cost or defense met in a game", False
    pictures = [drawn("payments", "Ways of paying, with 95% intervals.", figures.grouped, *shown)]
    columns = [Text("way", "Paid with"), *_columns(who)]
    tables = [Table("payments", "Ways of paying", frame, columns, folded=True)]
    if len(cards := measures.paid_cards(events)):
        texts.append(
            f"For each {words.card}: of the times that it came into a {words.hand}, how often it"
            " was spent on another, and how often it was placed."
        )
        known = figures.ends(_well_known(cards, measures.PAID), DRAWN // 2)
        caption = f"The {words.card.plural} that are spent most often, and least."
        pictures.append(
            drawn("paid_cards", caption, figures.estimates, known, "card", "paid", "Paid with")
        )
        rates = _columns([measures.PAID, measures.PAID_BY_WINNERS, measures.PLACED])
        columns = [CardName("card", words.card.capitalized.singular), *rates]
        name = f"{words.card.capitalized.plural} as payment"
        tables.append(Table("paid_cards", name, cards, columns, folded=True))
    return Section(title, texts, pictures, tables)


def _consuming(events: AnnotatedTable) -> Section:
    words, title = events.sample.lexicon, "The switch to consuming"
    frame = measures.consuming(events, words)
    switch = "consumed a good"
    if words.consuming_action:
        switch = f"chose {in_words(words.consuming_action)}"
    text = (
        f"The first round in which a seat {switch}. A seat switches when it has the means, so these"
        " win rates show what goes with winning, not its cause."
    )
    when = pl.format("Round {}", "round").fill_null("Never").alias("switch")
    frame = frame.select(when, pl.all())
    known = _well_known(frame, measures.WIN_RATE)
    par = "par", events.sample.par
    pictures = [
        drawn(
            "consuming",
            "The share of seats that switch in each round, with 95% intervals.",
            figures.estimates,
            *(known, "switch", "share", "Share of seats"),
        ),
        drawn(
            "consuming_win_rates",
            "How often they win.",
            figures.estimates,
            *(known, "switch", "win_rate", "Win rate", par),
        ),
    ]
    shown = measures.SHARE, measures.SHARE_OF_WINNERS, measures.WIN_RATE, measures.CHIPS
    columns = [Text("switch", "Switch"), *_columns(shown)]
    return Section(title, [text], pictures, [Table("consuming", title, frame, columns, True)])


def _moves(situations: AnnotatedTable, folder: Path) -> Section:
    part, title = situations.sample.part, "Each bot's costliest moves"
    abouts = (stored.about() for stored in annotations_of(part.folder, part.shards, "situations"))
    weights = ", ".join(dict.fromkeys(about.weights for about in abouts if about)) or "unknown"
    text = (
        f"From {counted(situations.games, 'game')}, judged by the expert with the weights {weights}"
        ", on what the seat knew. A move's loss is the winning chance that it gave up against the"
        f" best option, and a mistake is a loss of {100 * measures.COSTLY:.0f} points or more."
        " Use the totals only to compare bots, and note that the expert finds few faults in play"
        " like its own. Calls that the scenario forced are left out. Each command shows the"
        " position, and tests the move by playing every option to the end."
    )
    replay = f"simkit replay {quoted(folder)}"
    command = pl.format("{} {} --step {} --explain", pl.lit(replay), "game_id", "step")
    moves = measures.costly_moves(situations).with_columns(command=command)
    columns = [
        *(Text("bot", "Bot"), Column("round", "Round"), Key("kind", "Decision")),
        *(Text("chosen", "Move"), Share("loss", "Loss"), Text("command", "Command")),
    ]
    losses = measures.losses(situations)
    shown = losses, "bot", "mistakes", measures.MISTAKES.title, None, False
    picture = drawn("losses", "Each bot's mistakes, with 95% intervals.", figures.estimates, *shown)
    totals = [Text("bot", "Bot"), *_columns([measures.MISTAKES, measures.LOSS])]
    tables = [
        Table("losses", "Losses by bot", losses, totals, folded=True),
        Table("costly_moves", title, moves, columns),
    ]
    return Section(title, [text], [picture], tables)


def decisions(sample: Sample, folder: Path) -> Section:
    """`folder` is the run's, as its user would type it."""
    events, situations = (AnnotatedTable(sample, table) for table in ("events", "situations"))
    parts, texts, wanted = [], [], []
    if events.has_rows():
        texts.append(f"From {counted(events.games, 'annotated game')}.")
        parts += [_earnings(events), _payments(events), _consuming(events)]
    else:
        card = sample.lexicon.card
        wanted += [f"what each {card}'s powers earn", "what is used as payment"]
        wanted.append("when the switch to consuming comes")
    if situations.has_rows():
        parts.append(_moves(situations, folder))
    else:
        wanted.append("each bot's costliest moves")
    if wanted:
        texts.append(
            "Run simkit annotate DIR --games 1000 on this run's folder, and write the report again."
            f" That adds: {'; '.join(wanted)}."
        )
    return Section(TITLE, texts, parts=parts)
