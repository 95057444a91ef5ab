// Gem Collector's high scores. That game saves its best score that has no name yet, and the name is entered here.

const SCORES = "gem_collector.scores";
const UNNAMED = "gem_collector.unnamed";
const PLACES = 10;

fn ready() {
    this.List.Entry.Name.on("submitted", enter);
    this.List.Entry.Enter.on("pressed", enter);
}

fn open() {
    let list = this.List;
    let scores = save.get(SCORES, []);
    let score = save.get(UNNAMED, 0);
    let is_listed = score > if scores.len() < PLACES { 0 } else { scores[-1].score };
    list.None.visible = scores.is_empty() && !is_listed;
    list.News.text = tr("scores.new", #{ count: score });
    list.News.visible = is_listed;
    list.Entry.visible = is_listed;

    let table = list.View.Table;
    for cell in table.children { cell.free(); }
    for (entry, index) in scores {
        table.add("Label", #{ text: `${index + 1}.`, align: "right" });
        table.add("Label", #{ text: entry.name, auto_translate: false, expand: true });
        table.add("Label", #{ text: entry.score, align: "right" });
    }
    if is_listed { list.Entry.Name.grab_focus(); } else { list.Back.grab_focus(); }
}

fn enter() {
    let name = this.List.Entry.Name.text;
    name.trim();
    if name == "" { return this.List.Entry.Name.grab_focus(); }
    let scores = save.get(SCORES, []);
    let score = save.get(UNNAMED, 0);
    scores.insert(scores.filter(|entry| entry.score >= score).len(), #{ name: name, score: score });
    scores.truncate(PLACES);
    save.set(SCORES, scores);
    save.set(UNNAMED, 0);
    open();
}
