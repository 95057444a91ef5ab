// A line of the list of samples.

// The sample's scene.
export let file = file("");
// What it shows, in a few words.
export let about = "";

fn ready() { this.About.text = this.about; }
