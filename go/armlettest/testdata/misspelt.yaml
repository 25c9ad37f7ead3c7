version: 1
expects: []
