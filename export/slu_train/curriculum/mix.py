"""The training mix: every chance that shapes what a network is shown. To ablate a kind of sample, set it to 0 here."""

from dataclasses import dataclass, field, replace
from random import Random


@dataclass(frozen=True)
class Mix:
    # Kinds of sample, by weight. Each is a method of `Curriculum`.
    kinds: dict[str, float] = field(
        default_factory=lambda: {
            "command": 56,
            "several": 8,
            "retracted": 7,
            "follow_up": 14,
            "pointing": 6,
            "far": 10,
            "near": 16,
            "scrambled": 0,
        }
    )
    turns: float = 4.0  # the weight of a dialog's turns, against that of as many lone sentences
    most_turns: float = 0.5  # their greatest share of all samples
    evenness: float = 0.5  # a class is drawn by its size to this power

    # Other wordings of a command, each a method of `Wording`.
    variations: dict[str, float] = field(
        default_factory=lambda: {
            "with_another_slot": 0.12,
            "with_a_kindred_slot": 0.4,
            "without_a_slot": 0.12,
            "compounded": 0.3,
            "fronted": 0.08,
            "with_a_synonym": 0.4,
            "particle_moved": 0.3,
            "nounless": 0.15,
            "clipped": 0.12,
        }
    )
    verbless: float = 0.4  # of the commands whose particle is moved: "lights on"
    two_values: float = 0.06  # "the kitchen and the study"
    second_article: float = 0.5
    another_group: float = 0.3
    unjoined_group: float = 0.25
    days_apart: float = 0.25  # of a schedule

    # What people say around a command.
    interrupted: float = 0.12
    stray: float = 0.6  # of the interruptions; the rest are hesitations
    politely: float = 0.33
    asides: float = 0.1
    closing_wake_word: float = 0.04
    dressed_negatives: float = 0.7  # of those chances, or else politeness would be a sign of a command

    # Values.
    swapped: float = 0.8  # an example's value is replaced
    swapped_text: float = 0.8
    with_unit: float = 0.8
    unlisted_target: float = 0.3  # a device brings its own rooms and things, and people name ones that are not there
    unlisted_other: float = 0.06  # sizes vary less
    wrong_kind: float = 0.3  # of the unlisted: a name that `only` rules out
    qualified: float = 0.25  # of the unlisted: "the guest bedroom"
    qualified_alike: float = 0.7
    left_unlisted: float = 0.6  # the others pretend to be a device's own
    numbered: float = 0.15
    own_text: float = 0.7  # a text is the variant's own, not another's of that slot
    new_text: float = 0.6  # times the share of a slot's examples that occur once
    new_named_text: float = 0.8  # the same, where the slot's name tells its kind; 0 where names tell nothing
    new_lent_text: float = 0.85  # the same, where there are values of just its kind to borrow
    enough: int = 100  # examples of such a slot, at which half as many are borrowed
    least_new_named_text: float = 0.5
    new_dictation: float = 0.85
    long_if_unknown: float = 0.4  # a text slot with no examples and no telling name holds a sentence
    compound_text: float = 0.3  # "salt and pepper", "lunch with Ana"
    any_words_title: float = 0.5
    clause_before_text: float = 0.15  # "get well cards"
    dictated_request: float = 0.2  # a message is another assistant's command
    dictated_command: float = 0.3  # a message is one of this assistant's
    dictated_dressing: float = 0.3

    # Several commands.
    third_command: float = 0.15
    foreign_first: float = 0.06
    seconds: dict[str, float] = field(
        default_factory=lambda: {"foreign": 15, "pointing": 13, "elliptic": 15, "unjoined": 24, "joined": 35}
    )

    # Second thoughts.
    retractions: dict[str, float] = field(
        default_factory=lambda: {"negating": 25, "cancelling": 15, "excepting": 8, "restarting": 12, "correcting": 40}
    )
    corrected_at_once: float = 0.5  # rather than at the end

    # Dialogs.
    after_a_command: float = 0.45  # any sample has a command before it
    after_the_same: float = 0.25
    after_a_question: float = 0.25
    written_follow_up: float = 0.4
    answer: float = 0.35  # a follow-up answers a question
    orphan: float = 0.28  # a follow-up has nothing to follow, and so means nothing
    orphan_after_a_question: float = 0.5
    pointing_at_something: float = 0.75
    bare_duration: float = 0.25  # "make it ten"
    with_noun: float = 0.4  # "the study lights", not only "the study"
    elliptic: float = 0.2  # "a rice timer for twenty minutes"

    # Things to refuse: near misses by weight, each a method of `Negatives`, and far ones.
    twists: dict[str, float] = field(
        default_factory=lambda: {
            "another_thing": 4,
            "another_deed": 3,
            "opposite": 3,
            "talk": 2,
            "postponed": 2,
            "recalled": 1,
            "narrated": 1.5,
            "reported": 1,
            "fragment": 1,
        }
    )
    shipped: int = 400  # of the language's sentences are drawn on; the encoder must read each first
    wondering: float = 0.3  # of the talk
    postponed_to_a_time: float = 0.6
    most_out_of_scope: float = 0.4  # of the far ones are the author's
    noise: dict[str, float] = field(default_factory=lambda: {"sentence": 88, "letters": 5, "words": 4, "numbers": 3})
    scrambled_shipped: float = 0.55  # the rest are the author's sentences
    scrambled_word: float = 0.5
    scrambled_with_a_value: float = 0.4


def drawn(weights: dict[str, float], rng: Random) -> str:
    return rng.choices(list(weights), list(weights.values()))[0]


AUTHORED = Mix()
# `tiny` does not know an unrelated sentence when it reads one, unless it is shown that mere shape makes no command.
AUTHORED_TINY = replace(AUTHORED, kinds=AUTHORED.kinds | {"far": 14, "near": 22, "scrambled": 20}, shipped=2000)
# A corpus already holds what its users say, in the proportions in which they say it.
CORPUS = Mix(
    kinds={"command": 88, "far": 7, "several": 2},
    shipped=2000,
    turns=0.95,
    most_turns=1,
    evenness=1,
    variations={},
    two_values=0,
    interrupted=0.012,
    politely=0.033,
    asides=0.01,
    dressed_negatives=0,
    swapped_text=0.5,
    new_named_text=0,
    compound_text=0,
    seconds={"foreign": 15, "unjoined": 43, "joined": 42},
    after_a_command=0,
)
SMALL_CORPUS = replace(CORPUS, swapped_text=0.8, variations={"with_a_kindred_slot": 0.4})
LARGE = 600  # sentences, above which a corpus has values enough of its own, and enough to tune the encoder on
