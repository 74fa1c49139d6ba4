"""Playing until each piece has a verdict."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from simkit.core.errors import InputError
from simkit.core.game import Game
from simkit.lab.review.assessment import Assessment
from simkit.lab.review.edits import PieceEdits
from simkit.lab.review.forecasts import earned_share
from simkit.lab.review.likeness import most_alike
from simkit.lab.review.readings import Reading, Readings
from simkit.lab.review.studio import Played, Studio
from simkit.lab.review.subjects import Piece, Role, new_or_changed, pieces_of, without
from simkit.lab.review.verdicts import TOO_STRONG, UNCLEAR, Standard
from simkit.runs.bots.seating import Seating

FIRST_LOOK = 5000
GROWTH = 2
STYLE_SHARE = 0.2
"""A style's first games, beside those of the first look."""
MASKING_EXCESS = 0.08
"""In winning chance, summed over the cards that are too strong."""
WORST_SHARE = 0.4
"""Of the worst card's excess. One with less is itself masked, and is judged again."""
MOST_HEARINGS = 4
FEWEST_GOALS = 6
"""With fewer published goals in play, those of every set are played to judge a goal by."""


@dataclass(frozen=True)
class Sides:
    """The two games of a review, and who plays each."""

    own: Game
    published: Game
    seating: Seating
    published_seating: Seating
    styles: Mapping[str, Seating]


def first_look(most: int) -> int:
    """The games after which most verdicts are known."""
    return min(FIRST_LOOK, math.ceil(most / GROWTH))


@dataclass(eq=False)
class _Hearing:
    """The games in which some pieces are judged."""

    pieces: list[Piece]
    first: Played
    """Its first look, from which forks start."""
    own: Readings
    styles: dict[str, Readings] = field(default_factory=dict)


class Jury:
    """It gives more games only to the runs that an open verdict needs, up to `most` for each.

    Cards that are far too strong make all the others look weaker. So the others are judged in a
    further hearing, without them.
    """

    def __init__(
        self, studio: Studio, sides: Sides, pieces: Sequence[Piece], seed: int, most: int
    ) -> None:
        self.studio, self.sides, self.pieces = studio, sides, pieces
        self.seed, self.most, self.roles = seed, most, {piece.role for piece in pieces}
        self.peers = pieces_of(sides.published)
        self._own_pieces = new_or_changed(sides.own, sides.published)
        self._earned: dict[tuple[Piece, str], float] = {}
        self.hearings = [self._open("yours", sides.own, pieces)]
        games, bots = first_look(most), sides.published_seating
        self.published = self._read(studio.play("published", sides.published, bots, seed, games))
        self.goals = None
        if Role.GOAL in self.roles and len(sides.published.resolved()["goals"]) < FEWEST_GOALS:
            game = sides.published.as_published(every_goal=True)
            self.goals = self._read(studio.play("goals", game, bots, seed, games))
            self.peers = [p for p in self.peers if p.role != Role.GOAL]
            self.peers += [p for p in pieces_of(game) if p.role == Role.GOAL]
        self.standards = {role: self._standard(role) for role in self.roles}

    def _read(self, run: Played) -> Readings:
        own = () if run.game is self.sides.published else self._own_pieces
        return Readings(self.studio, run, self.roles, own)

    def _open(self, name: str, game: Game, pieces: Sequence[Piece]) -> _Hearing:
        run = self.studio.play(name, game, self.sides.seating, self.seed, first_look(self.most))
        return _Hearing(list(pieces), run, self._read(run))

    def _hearing(self, piece: Piece) -> _Hearing:
        return next(hearing for hearing in self.hearings if piece in hearing.pieces)

    def first_run(self, piece: Piece) -> Played:
        """The first games of those that it was judged by."""
        return self._hearing(piece).first

    def _peers_run(self, role: Role) -> Readings:
        return self.goals if self.goals and role == Role.GOAL else self.published

    def _standard(self, role: Role) -> Standard | None:
        peers = [peer for peer in self.peers if peer.role == role]
        if role == Role.DRAWN:
            # A start world that nobody is dealt is shuffled in, and drawn like any card.
            starts = (peer for peer in self.peers if peer.role == Role.START)
            peers += [Piece(peer.name, role, peer.row) for peer in starts]
        readings = self._peers_run(role).of_all(peers)
        known = {peer.name: one for peer, one in readings.items() if one.strength or one.use}
        return Standard.of(known)

    def _reading(self, piece: Piece) -> Reading:
        hearing = self._hearing(piece)
        return hearing.own.of_all(hearing.pieces)[piece]

    def _styled(self, piece: Piece) -> dict[str, Reading]:
        """Until the styles have played, nothing is known of them."""
        hearing = self._hearing(piece)
        kind, is_card = piece.row.get("type"), piece.role in (Role.DRAWN, Role.CHOSEN)
        alike = [peer for peer in self.peers if is_card and peer.row.get("type") == kind]
        played = {
            style: replace(run.of_all(hearing.pieces)[piece], usual_use=run.usual_use(alike))
            for style, run in hearing.styles.items()
        }
        standard, own = self.standards[piece.role], self._reading(piece)
        if piece.role == Role.DRAWN and standard and standard.is_dead([own]) is not False:
            for style, reading in played.items():
                if not standard.is_dead([reading]):
                    played[style] = replace(reading, earned=self._earned_share(piece, style))
        return dict.fromkeys(self.sides.styles, Reading()) | played

    def _earned_share(self, piece: Piece, style: str) -> float:
        if (piece, style) not in self._earned:
            run = self._hearing(piece).styles[style].run
            edits = PieceEdits(run.game, piece, self.peers)
            self._earned[piece, style] = earned_share(self.studio, run, edits)
        return self._earned[piece, style]

    def _verdict(self, piece: Piece) -> str:
        standard, styled = self.standards[piece.role], [*self._styled(piece).values()]
        return standard.verdict(self._reading(piece), styled) if standard else UNCLEAR

    def _excess(self, piece: Piece) -> float:
        """By how much a card is too strong, in the unit of `MASKING_EXCESS`."""
        standard, strength = self.standards[piece.role], self._reading(piece).strength
        if piece.role == Role.GOAL or self._verdict(piece) != TOO_STRONG:
            return 0
        assert standard and strength
        # A start world counts once in a game, and a card is drawn several times.
        return (strength.value - standard.top.value) / (3 if piece.role == Role.START else 1)

    def _set_aside(self) -> list[Piece]:
        """The cards that mask the others, for which it then opens a hearing."""
        hearing = self.hearings[-1]
        excess = {piece: self._excess(piece) for piece in hearing.pieces}
        worst = max(excess.values(), default=0)
        masking = [piece for piece in excess if excess[piece] > WORST_SHARE * worst]
        others = [piece for piece in hearing.pieces if piece not in masking]
        too_much = sum(excess.values()) >= MASKING_EXCESS
        if not (too_much and others and len(self.hearings) < MOST_HEARINGS):
            return []
        try:
            game = without(hearing.first.game, masking, self.sides.published)
        except InputError:
            # Another card, a goal or a seat's opening names one of them.
            return []
        self.hearings.append(self._open("calmer", game, others))
        hearing.pieces = masking
        return masking

    def _grown(self, readings: Readings, most: int) -> Readings:
        games = min(most, GROWTH * readings.sample.games)
        run = self.studio.extend(readings.run, games)
        return readings if run is readings.run else self._read(run)

    def _play_styles(self, hearing: _Hearing) -> None:
        games = math.ceil(STYLE_SHARE * first_look(self.most))
        for style, seating in self.sides.styles.items():
            run = self.studio.play(style, hearing.first.game, seating, self.seed, games)
            hearing.styles[style] = self._read(run)

    def _look_again(self) -> bool:
        """Whether any run that could settle an open verdict had games left to play.

        Every piece of an earlier hearing has its verdict.
        """
        hearing, before = self.hearings[-1], self.studio.games
        own, published, styles = False, False, set()
        for piece in hearing.pieces:
            standard, reading = self.standards[piece.role], self._reading(piece)
            if not standard or self._verdict(piece) != UNCLEAR or reading == Reading():
                continue
            styled = self._styled(piece)
            if standard.is_too_strong(reading) is None or not standard.uses:
                own = published = True
            elif standard.is_dead([reading, *styled.values()]) is None:
                own |= standard.is_dead([reading]) is None
                styles |= {name for name, one in styled.items() if standard.is_dead([one]) is None}
        if own:
            hearing.own = self._grown(hearing.own, self.most)
        if published:
            self.published = self._grown(self.published, hearing.own.sample.games // GROWTH)
            self.standards = {role: self._standard(role) for role in self.roles}
        for style in sorted(styles):
            most = self.most // len(hearing.styles)
            hearing.styles[style] = self._grown(hearing.styles[style], most)
        return self.studio.games > before

    def _assessment(self, piece: Piece) -> Assessment:
        earlier = self.hearings[: self.hearings.index(self._hearing(piece))]
        return Assessment(
            piece,
            most_alike(piece, self.peers),
            self.standards[piece.role],
            self._reading(piece),
            self._verdict(piece),
            self._peers_run(piece.role).of(piece) if piece in self.peers else None,
            self._styled(piece),
            [aside.name for hearing in earlier for aside in hearing.pieces],
        )

    def settle(self, tell: Callable[[Assessment], None]) -> list[Assessment]:
        """`tell` gets each verdict as it settles, and again if later games overturn it."""
        told: dict[Piece, str] = {}

        def announce(pieces: Sequence[Piece], final: bool = False) -> None:
            for piece in pieces:
                verdict = self._verdict(piece)
                if verdict != told.get(piece) and (final or verdict != UNCLEAR):
                    told[piece] = verdict
                    tell(self._assessment(piece))

        while aside := self._set_aside():
            announce(aside)
        announce(self.pieces)
        for hearing in self.hearings:
            self._play_styles(hearing)
        announce(self.pieces)
        while self._look_again():
            announce(self.pieces)
        announce(self.pieces, final=True)
        return [self._assessment(piece) for piece in self.pieces]
