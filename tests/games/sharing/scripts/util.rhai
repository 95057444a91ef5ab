fn double(n) { n * 2 }
