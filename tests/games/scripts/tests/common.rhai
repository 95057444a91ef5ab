// Fails unless the closure raises an error with that text in it.
fn fails(attempt, text) {
    let message = ();
    try { attempt.call(); } catch (error) { message = `${error}`; }
    assert(message != (), `no error, where one with "${text}" was due`);
    assert(message.contains(text), message);
}

fn tracer(parent, name) { parent.add("Node", #{ script: "scripts/tracer.rhai", name: name }) }
