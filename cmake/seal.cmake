# Links ARCHIVE into the one OBJECT, and makes every symbol local but the header's.
function(run)
  execute_process(COMMAND ${ARGV} OUTPUT_VARIABLE output COMMAND_ERROR_IS_FATAL ANY)
  set(output "${output}" PARENT_SCOPE)
endfunction()

set(whole ${OBJECT}.whole)
run(${LINKER} -r -d --force-group-allocation --whole-archive ${ARCHIVE} -o ${whole})

# GCC's inline variables and static locals are "unique", and objcopy can make those local only once they are weak.
run(${NM} --defined-only --extern-only ${whole})
string(REGEX MATCHALL " u [^\n]+" unique "${output}")
list(TRANSFORM unique REPLACE "^ u " --weaken-symbol=)
run(${OBJCOPY} --strip-debug ${unique} ${whole})
run(${OBJCOPY} --wildcard --keep-global-symbol=hoverkit_* ${whole} ${OBJECT})
