extends "scripts/base.rhai";

fn both() { await wait_all([lap(), this.after(0.02, || ())]); }
