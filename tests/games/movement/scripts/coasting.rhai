fn update(dt) { this.move_and_slide(); }
