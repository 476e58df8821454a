make test-all
