// The first screen.

fn ready() {
    audio.music("assets/sounds/music.wav", #{ volume: 0.5, fade: 1 });
    window.cursor = "assets/art/cursor.png";
    window.cursor_origin = vec2(5, 5);
    let menu = this.Menu;
    menu.Best.text = `Best score ${Run.best()}`;
    menu.Play.on("pressed", || Run.begin());
    menu.Quit.on("pressed", || quit());
    // A web page cannot close itself.
    menu.Quit.visible = window.platform != "web";
}
