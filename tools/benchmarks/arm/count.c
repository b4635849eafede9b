/* A qemu plugin that counts the instructions of the guest's first thread, and prints the total at each getppid. */
#include <inttypes.h>
#include <stddef.h>
#include <stdio.h>

/* From qemu-plugin.h, which packages of qemu leave out. These are the same in qemu 9 and 10. */
void qemu_plugin_register_vcpu_tb_trans_cb(uint64_t id, void (*callback)(uint64_t, void *));
void qemu_plugin_register_vcpu_tb_exec_cb(void *block, void (*callback)(unsigned, void *), int flags, void *data);
void qemu_plugin_register_vcpu_syscall_cb(uint64_t id, void (*callback)(uint64_t, unsigned, int64_t));
size_t qemu_plugin_tb_n_insns(const void *block);

enum { GETPPID = 173 }; /* on aarch64 */
int qemu_plugin_version = 2;
static uint64_t total;

static void executed(unsigned thread, void *instructions) {
    if (thread == 0) total += (uintptr_t)instructions;
}

static void translated(uint64_t id, void *block) {
    qemu_plugin_register_vcpu_tb_exec_cb(block, executed, 0, (void *)qemu_plugin_tb_n_insns(block));
}

static void called(uint64_t id, unsigned thread, int64_t number) {
    if (number == GETPPID) dprintf(1, "%" PRIu64 "\n", total);
}

int qemu_plugin_install(uint64_t id, const void *info, int argc, char **argv) {
    qemu_plugin_register_vcpu_tb_trans_cb(id, translated);
    qemu_plugin_register_vcpu_syscall_cb(id, called);
    return 0;
}
