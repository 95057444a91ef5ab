/// The candidate that `wrong` is most likely a slip for, if any is close. The first wins a tie.
pub fn nearest<S: AsRef<str>>(wrong: &str, candidates: impl IntoIterator<Item = S>) -> Option<S> {
    let wrong = wrong.to_lowercase();
    let length = wrong.chars().count();
    let allowed = length.div_ceil(3);
    candidates
        .into_iter()
        .filter(|candidate| candidate.as_ref().chars().count().abs_diff(length) <= allowed)
        .map(|candidate| (strsim::osa_distance(&wrong, &candidate.as_ref().to_lowercase()), candidate))
        .filter(|&(distance, _)| distance <= allowed && distance < length)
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
    }
}
