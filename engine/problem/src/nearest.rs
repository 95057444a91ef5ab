use crate::other_names::OTHER_NAMES;

/// A shorter start of a name could be that of anything.
const SHORTEST_START: usize = 4;

/// The candidate that `wrong` most likely stands for: its name in another engine, a slip for it, or its start.
/// The first wins a tie.
pub fn nearest<S: AsRef<str>>(wrong: &str, candidates: impl IntoIterator<Item = S>) -> Option<S> {
    let is_ours = |candidate: &str| {
        OTHER_NAMES.iter().any(|(ours, theirs)| *ours == candidate && theirs.contains(&wrong))
    };
    let wrong = wrong.to_lowercase();
    let length = wrong.chars().count();
    let allowed = length.div_ceil(3);
    let distance = |candidate: &str| {
        if is_ours(candidate) {
            return Some(0);
        }
        let is_start = length >= SHORTEST_START && candidate.starts_with(&wrong);
        (candidate.chars().count().abs_diff(length) <= allowed)
            .then(|| strsim::osa_distance(&wrong, &candidate.to_lowercase()))
            .filter(|&distance| distance <= allowed && distance < length)
            .or(is_start.then_some(allowed + 1))
    };
    candidates
        .into_iter()
        .filter_map(|candidate| Some((distance(candidate.as_ref())?, candidate)))
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, candidate)| candidate)
}

/// The nearest right name, worded as a problem's help.
pub fn did_you_mean<S: AsRef<str>>(wrong: &str, candidates: impl IntoIterator<Item = S>) -> Option<String> {
    nearest(wrong, candidates).map(|name| format!("did you mean `{}`?", name.as_ref()))
}

#[cfg(test)]
mod tests {
    use super::nearest;

    #[test]
    fn slips_are_matched_and_strangers_are_not() {
        let names = ["position", "rotation", "Sprite", "z"];
        assert_eq!(nearest("postion", names), Some("position"));
        assert_eq!(nearest("sprite", names), Some("Sprite"));
        assert_eq!(nearest("health", names), None);
        assert_eq!(nearest("q", names), None);
        assert_eq!(nearest("rota", names), Some("rotation"));
        assert_eq!(nearest("z_index", names), Some("z"));
        assert_eq!(nearest("modulate", names), None);
    }
}
