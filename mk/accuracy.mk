.PHONY: accuracy

accuracy: need-bullet ## Compare theory, Hoverkit and stock Bullet
	go run ./bench/accuracy
