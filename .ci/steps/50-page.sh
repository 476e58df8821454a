make test-web
