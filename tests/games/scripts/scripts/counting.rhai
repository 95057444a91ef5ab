fn freed() {
    let left = group("crowd").len();
    if left != this.parent.children.len() || group("crowd")[0] != this { throw `${left} are left`; }
}
