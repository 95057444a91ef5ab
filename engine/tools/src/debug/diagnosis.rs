//! Where the value that failed a tick came from: back through variables, calls and fields, to where it was made.

use hotfoot_problem::{Place, Problem, nearest};
use hotfoot_script::Value;

use super::origins::{Input, MissingKey, Origins};
use super::past::Past;
use super::search::{Answer, Search};
use super::typos::{Rename, renames};
use super::watched::value_text;
use super::watchpoint::{Change, Watchpoint, Writer};

/// The most fields that a value is followed back through.
const MAX_HOPS: usize = 4;
/// The most values of the failed instruction that are followed.
const MAX_LEADS: usize = 2;

#[derive(Clone, Debug, PartialEq)]
pub struct Note {
    /// A sentence, which the place ends if there is one.
    pub text: String,
    pub place: Option<Place>,
}

impl std::fmt::Display for Note {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.text)?;
        self.place.iter().try_for_each(|place| write!(f, "{place}"))
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Diagnosis {
    /// From the error backwards.
    pub notes: Vec<Note>,
    /// The earliest tick in which a script stored the value, if that is before the failed one.
    pub written_at: Option<u64>,
    /// Whether it comes from a field that has not changed since the launch.
    pub(crate) is_from_launch: bool,
    /// The tick of a write that may go differently now, as files or values have been edited since. 0 is the launch.
    pub replay_from: Option<u64>,
    /// Ways to mend a misspelt key.
    pub renames: Vec<Rename>,
}

/// A value to follow back from a tick.
struct Lead {
    input: Input,
    tick: u64,
    hops: usize,
}

/// The work towards a diagnosis.
pub(crate) struct Inquiry {
    pub diagnosis: Diagnosis,
    /// The error, until it has been looked at.
    error: Option<Problem>,
    /// The next one last.
    leads: Vec<Lead>,
    search: Option<(Search, Lead)>,
}

impl Inquiry {
    pub fn new(error: Problem) -> Self {
        Self { diagnosis: Diagnosis::default(), error: Some(error), leads: Vec::new(), search: None }
    }

    pub fn is_done(&self) -> bool {
        self.error.is_none() && self.leads.is_empty() && self.search.is_none()
    }

    /// Does the next piece of work, which takes about as long as a few seeks.
    pub fn advance(&mut self, past: &Past) {
        if let Some(error) = self.error.take() {
            self.leads = first_leads(past, &error).unwrap_or_default();
        } else if let Some((mut search, lead)) = self.search.take() {
            match search.advance(past) {
                None => self.search = Some((search, lead)),
                Some(Answer::Changed(change)) => self.note_write(past, &search.watched.title, &change, &lead),
                Some(Answer::Unchanged(since)) => {
                    self.diagnosis.is_from_launch |= since == 0 && lead.input.is_suspect;
                    self.note(format!("`{}` has not changed since tick {since}", search.watched.title), None)
                }
            }
        } else if let Some(lead) = self.leads.pop() {
            self.follow(past, lead);
        }
    }

    fn note(&mut self, text: String, place: Option<Place>) {
        self.diagnosis.notes.push(Note { text, place });
    }

    fn follow(&mut self, past: &Past, lead: Lead) {
        let Input { value, at, holder, missing, .. } = &lead.input;
        match (missing, holder) {
            (Some(missing), _) => self.note_missing_key(past, missing, at.place()),
            (None, None) => {
                self.note(format!("`{value}` came from {}, at ", at.function.title()), Some(at.place()))
            }
            (None, Some(_)) => {}
        }
        let Some((watched, step)) = holder.clone().filter(|_| lead.hops < MAX_HOPS) else { return };
        let watchpoint = || Watchpoint { end: step, ..Watchpoint::new(past.vm, &watched, lead.tick) };
        match past.trace(lead.tick, watchpoint).map(|traced| traced.observer.change) {
            Some(change) if !change.writes.is_empty() => {
                self.note_write(past, &watched.title, &change, &lead)
            }
            _ => self.search = Some((Search { watched, last: lead.tick - 1 }, lead)),
        }
    }

    fn note_missing_key(&mut self, past: &Past, MissingKey { key, others }: &MissingKey, place: Place) {
        let name = if let Value::Text(name) = key { name.as_str() } else { &value_text(past.vm, Some(key)) };
        let near = nearest(name, others.iter().map(|other| other.as_str()));
        let instead = near.map(|near| format!(" but has `{near}`")).unwrap_or_default();
        self.note(format!("`()` came from a map that has no key `{name}`{instead}, at "), Some(place));
        self.diagnosis.renames.extend(near.into_iter().flat_map(|near| renames(past.vm, near, name)));
    }

    fn note_write(&mut self, past: &Past, title: &str, change: &Change, lead: &Lead) {
        let (Some(write), tick) = (change.writes.back(), change.tick) else { return };
        let event = format!("`{title}` became `{}` in tick {tick}", write.new);
        let caller = match &write.by {
            Writer::Engine(agent) => return self.note(format!("{event}, by {agent}"), None),
            Writer::Script { stack, .. } => &stack[0],
        };
        self.note(format!("{event}, in {}, at ", caller.function), Some(caller.place.clone()));
        if Some(tick) != past.failed_tick() {
            self.diagnosis.written_at = Some(self.diagnosis.written_at.map_or(tick, |known| known.min(tick)));
        }
        if lead.input.is_suspect
            && lead.input.missing.is_none()
            && let Some(traced) = past.trace(tick, || Origins::of_step(write.step))
            && traced.observer.is_plain_assignment
            && let Some(input) = traced.observer.inputs.into_iter().next()
            && is_news(&input, &caller.place)
        {
            self.leads.push(Lead { input, tick, hops: lead.hops + 1 });
        }
    }
}

/// The failed instruction's suspect values, or else those that it has from fields.
fn first_leads(past: &Past, error: &Problem) -> Option<Vec<Lead>> {
    let tick = past.failed_tick()?;
    let step = past.trace(tick, || ()).filter(|traced| traced.error.as_ref() == Some(error))?.failed_step?;
    let mut inputs = past.trace(tick, || Origins::of_step(step))?.observer.inputs;
    let has_suspect = inputs.iter().any(|input| input.is_suspect);
    inputs.retain(
        |it| if has_suspect { it.is_suspect && is_news(it, &error.place) } else { it.holder.is_some() },
    );
    inputs.dedup_by_key(|input| input.holder.as_ref().map(|it| it.0.title.clone()).ok_or(input.at.step));
    Some(inputs.into_iter().take(MAX_LEADS).rev().map(|input| Lead { input, tick, hops: 0 }).collect())
}

/// Whether there is more to say than that the value is made on the line that has just been named.
fn is_news(input: &Input, named: &Place) -> bool {
    let place = input.at.place();
    input.holder.is_some()
        || input.missing.is_some()
        || (place.source(), place.line()) != (named.source(), named.line())
}
