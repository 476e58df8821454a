.PHONY: accuracy figures

accuracy: need-bullet ## Compare theory, Hoverkit and stock Bullet
	go run ./bench/accuracy

figures: need-bullet need-jolt ## Measure again the tables in docs/accuracy.md and docs/performance.md
	go run -tags jolt ./bench/accuracy -write docs/accuracy.md
	go run -tags jolt ./bench -write docs/performance.md
