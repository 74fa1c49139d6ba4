"""Playing until each piece has a verdict."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from simkit.core.game import Game
from simkit.lab.review.assessment import Assessment
from simkit.lab.review.likeness import most_alike
from simkit.lab.review.readings import Reading, Readings
from simkit.lab.review.studio import Played, Studio
from simkit.lab.review.subjects import Piece, Role, new_or_changed, pieces_of
from simkit.lab.review.verdicts import UNCLEAR, Standard
from simkit.runs.bots.seating import Seating

FIRST_LOOK = 5000
GROWTH = 2
STYLE_SHARE = 0.2
"""A style's first games, beside those of the first look."""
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


class Jury:
    """It gives more games only to the runs that an open verdict needs, up to `most` for each."""

    def __init__(
        self, studio: Studio, sides: Sides, pieces: Sequence[Piece], seed: int, most: int
    ) -> None:
        self.studio, self.sides, self.pieces = studio, sides, pieces
        self.seed, self.most, self.roles = seed, most, {piece.role for piece in pieces}
        self.peers = pieces_of(sides.published)
        self._own_pieces = new_or_changed(sides.own, sides.published)
        games = first_look(most)
        self.first = studio.play("yours", sides.own, sides.seating, seed, games)
        self.own = self._read(self.first)
        bots = sides.published_seating
        self.published = self._read(studio.play("published", sides.published, bots, seed, games))
        self.goals = None
        if Role.GOAL in self.roles and len(sides.published.resolved()["goals"]) < FEWEST_GOALS:
            game = sides.published.as_published(every_goal=True)
            self.goals = self._read(studio.play("goals", game, bots, seed, games))
            self.peers = [p for p in self.peers if p.role != Role.GOAL]
            self.peers += [p for p in pieces_of(game) if p.role == Role.GOAL]
        self.standards = {role: self._standard(role) for role in self.roles}
        self.styles: dict[str, Readings] = {}

    def _read(self, run: Played) -> Readings:
        own = self._own_pieces if run.game is self.sides.own else ()
        return Readings(self.studio, run, self.roles, own)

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

    def _styled(self, piece: Piece) -> dict[str, Reading]:
        """Until the styles have played, nothing is known of them."""
        played = {style: run.of_all(self.pieces)[piece] for style, run in self.styles.items()}
        return dict.fromkeys(self.sides.styles, Reading()) | played

    def _verdict(self, piece: Piece) -> str:
        standard, reading = self.standards[piece.role], self.own.of_all(self.pieces)[piece]
        return standard.verdict(reading, [*self._styled(piece).values()]) if standard else UNCLEAR

    def _grown(self, readings: Readings, most: int) -> Readings:
        games = min(most, GROWTH * readings.sample.games)
        run = self.studio.extend(readings.run, games)
        return readings if run is readings.run else self._read(run)

    def _play_styles(self) -> None:
        games = math.ceil(STYLE_SHARE * first_look(self.most))
        for style, seating in self.sides.styles.items():
            run = self.studio.play(style, self.sides.own, seating, self.seed, games)
            self.styles[style] = self._read(run)

    def _look_again(self) -> bool:
        """Whether any run that could settle an open verdict had games left to play."""
        before, own, published, styles = self.studio.games, False, False, set()
        for piece in self.pieces:
            standard, reading = self.standards[piece.role], self.own.of(piece)
            if (
                not standard
                or self._verdict(piece) != UNCLEAR
                or not (reading.strength or reading.use)
            ):
                continue
            styled = self._styled(piece)
            if standard.is_too_strong(reading) is None or not standard.uses:
                own = published = True
            elif standard.is_dead([reading, *styled.values()]) is None:
                own |= standard.is_dead([reading]) is None
                styles |= {name for name, one in styled.items() if standard.is_dead([one]) is None}
        if own:
            self.own = self._grown(self.own, self.most)
        if published:
            self.published = self._grown(self.published, self.own.sample.games // GROWTH)
            self.standards = {role: self._standard(role) for role in self.roles}
        for style in sorted(styles):
            self.styles[style] = self._grown(self.styles[style], self.most // len(self.styles))
        return self.studio.games > before

    def _assessment(self, piece: Piece) -> Assessment:
        is_changed = piece in self.peers
        return Assessment(
            piece,
            most_alike(piece, self.peers),
            self.standards[piece.role],
            self.own.of(piece),
            self._verdict(piece),
            self._peers_run(piece.role).of(piece) if is_changed else None,
            self._styled(piece),
        )

    def settle(self, tell: Callable[[Assessment], None]) -> list[Assessment]:
        """`tell` gets each verdict as it settles, and again if later games overturn it."""
        told: dict[Piece, str] = {}

        def announce(final: bool) -> None:
            for piece in self.pieces:
                verdict = self._verdict(piece)
                if verdict != told.get(piece) and (final or verdict != UNCLEAR):
                    told[piece] = verdict
                    tell(self._assessment(piece))

        announce(final=False)
        self._play_styles()
        announce(final=False)
        while self._look_again():
            announce(final=False)
        announce(final=True)
        return [self._assessment(piece) for piece in self.pieces]
