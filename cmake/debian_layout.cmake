# Run by cpack on the staged files. Under /usr, Debian's zsh looks in a folder of its own, and man pages are packed.
set(share ${CPACK_TEMPORARY_DIRECTORY}/usr/share)
file(RENAME ${share}/zsh/site-functions ${share}/zsh/vendor-completions)
execute_process(COMMAND gzip -9n ${share}/man/man1/hbplan.1 COMMAND_ERROR_IS_FATAL ANY)
