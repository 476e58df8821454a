# The README's two commands.
command -v make >/dev/null || scripts/need-packages.sh make
make test
make run
