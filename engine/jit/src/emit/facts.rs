//! What earlier guards and loads have shown about memory, so that they are not repeated: redundant check and load
//! elimination. A fact holds until an effect may have changed it.

use hotfoot_script::{Kind, Native};

use super::memory::{Place, Region};
use super::state::{Held, Typed};
use super::{Emitter, Word};

/// The oldest is forgotten first.
const MOST_FACTS: usize = 96;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Fact {
    Kind(Place, Kind),
    Content(Place, Typed),
    Shape(Word, u32),
    Unique(Typed),
    /// That field, and those before it, no longer wait for their initializers.
    Initialized(usize),
    /// Calls may nest deeply enough for all that is inlined.
    MayInline,
    Answer(Question, [Word; 2]),
}

/// Something that takes code to work out.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Question {
    Length(Word),
    /// The address of an array's item, whose index is within bounds.
    Item(Word, Word),
    FixedItem(Word, i64),
    /// The address that a map has for a key.
    Entry(Word, Typed),
    /// The address of a node's field, by the address of the field's name.
    Field(Word, *const u8),
    /// A property of this node, by the address of its getter, as a value of that kind.
    Property(*const Native, Kind),
    /// The address of what a cell holds.
    Cell(Word),
    Sum(Word, i64),
    SineAndCosine(Word),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Effect {
    /// A script, or anything of the host's, has run.
    Anything,
    /// A value of that kind, or of any, has another holder.
    Shared(Option<Kind>),
    /// With the kind of what was stored, if that is known.
    Stored(Region, Option<Kind>),
    /// An array or map has another length, or has moved.
    Resized,
}

impl Emitter<'_> {
    pub(super) fn knows(&self, fact: Fact) -> bool {
        self.state.facts.contains(&fact)
    }

    pub(super) fn find_fact<T>(&self, test: impl FnMut(Fact) -> Option<T>) -> Option<T> {
        self.state.facts.iter().copied().find_map(test)
    }

    pub(super) fn learn(&mut self, fact: Fact) {
        if self.state.facts.len() == MOST_FACTS {
            self.state.facts.remove(0);
        }
        self.state.facts.push(fact);
    }

    /// Has `check` guard the fact, unless it is known.
    pub(super) fn establish(&mut self, fact: Fact, check: impl FnOnce(&mut Self) -> Word) {
        if !self.knows(fact) {
            let holds = check(self);
            self.require(holds);
            self.learn(fact);
        }
    }

    pub(super) fn answers(
        &mut self,
        question: Question,
        work_out: impl FnOnce(&mut Self) -> [Word; 2],
    ) -> [Word; 2] {
        let known = self.find_fact(|fact| {
            if let Fact::Answer(asked, words) = fact
                && asked == question
            {
                Some(words)
            } else {
                None
            }
        });
        known.unwrap_or_else(|| {
            let words = work_out(self);
            self.learn(Fact::Answer(question, words));
            words
        })
    }

    pub(super) fn answer(&mut self, question: Question, work_out: impl FnOnce(&mut Self) -> Word) -> Word {
        self.answers(question, |this| [work_out(this); 2])[0]
    }

    pub(super) fn suffer(&mut self, effect: Effect) {
        for effects in self.effects.iter_mut().filter(|effects| !effects.contains(&effect)) {
            effects.push(effect);
        }
        self.state.facts.retain(|&fact| effect.spares(fact, &self.state.held));
    }
}

impl Effect {
    /// Whether the fact still holds afterwards, with the registers as they are.
    pub fn spares(self, fact: Fact, held: &[Held]) -> bool {
        // Nothing else can change a value that a register holds.
        let is_held =
            |word| held.iter().any(|held| matches!(held, Held::Typed { value, .. } if value.word() == word));
        match (self, fact) {
            (
                _,
                Fact::Initialized(_)
                | Fact::MayInline
                | Fact::Answer(Question::Cell(_) | Question::Sum(..) | Question::SineAndCosine(_), _),
            ) => true,
            (Effect::Anything, Fact::Shape(word, _) | Fact::Kind(Place { base: word, .. }, _)) => {
                is_held(word)
            }
            (Effect::Anything, _) => false,
            (Effect::Shared(kind), Fact::Unique(value)) => kind.is_some_and(|kind| kind != value.kind),
            (Effect::Stored(region, stored), Fact::Kind(place, kind)) => {
                stored == Some(kind) || !region.may_alias(place.region)
            }
            (Effect::Stored(region, _), Fact::Content(place, _)) => !region.may_alias(place.region),
            (Effect::Resized, Fact::Answer(question, _)) => {
                matches!(question, Question::Field(..) | Question::Property(..))
            }
            _ => true,
        }
    }
}
