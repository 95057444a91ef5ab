fn hum() {
    audio.play("assets/beep.wav", #{ looping: true })
}
