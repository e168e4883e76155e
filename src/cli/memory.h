/* What the command does when the system refuses it memory. */
#ifndef QC_CLI_MEMORY_H
#define QC_CLI_MEMORY_H

/* From now on that gives one message and exit 3, where FLINT and GMP would abort. */
void cli_exit_on_lack_of_memory(void);

#endif
