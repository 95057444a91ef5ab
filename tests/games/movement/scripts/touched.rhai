let touches = [];

fn ready() { this.on("collided", |contact| this.touches.push(contact)); }
