# The C++ under AddressSanitizer and UBSan.
make sanitize
