let items = [];
