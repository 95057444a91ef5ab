// The title screen.

fn ready() {
    let menu = this.Menu;
    menu.Resume.on("pressed", || Run.resume());
    menu.Start.on("pressed", || Run.start());
    menu.Quit.on("pressed", || quit());
    menu.Resume.visible = Run.can_resume();
    // A page in a browser has nothing to quit to.
    menu.Quit.visible = window.platform != "web";
    if Run.can_resume() { menu.Resume.grab_focus(); } else { menu.Start.grab_focus(); }
}
