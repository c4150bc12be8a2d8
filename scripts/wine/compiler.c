// Stands in for gcc.exe under Wine, for the tests that compile C. It runs compiler.sh, whose path is
// SCRIPT. In the usual way, a Windows program could start that but not wait for it.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

typedef LONG(WINAPI *Spawn)(char *const arguments[], int wait);

static void pass_on(const char *name, FILE *stream) {
    FILE *file = fopen(name, "rb");
    for (int byte; (byte = fgetc(file)) != EOF;) {
        fputc(byte, stream);
    }
    fclose(file);
    remove(name);
}

int main(int count, char **arguments) {
    Spawn spawn = (Spawn)GetProcAddress(GetModuleHandleA("ntdll"), "__wine_unix_spawnvp");
    if (!spawn) {
        fputs("this program needs Wine 7 or later\n", stderr);
        return 1;
    }
    // A Linux program cannot write to a Windows pipe, so what it prints goes through files.
    char folder[MAX_PATH], output[MAX_PATH], errors[MAX_PATH];
    GetTempPathA(MAX_PATH, folder);
    GetTempFileNameA(folder, "out", 0, output);
    GetTempFileNameA(folder, "err", 0, errors);

    char **command = calloc(count + 3, sizeof *command);
    command[0] = SCRIPT;
    command[1] = output;
    command[2] = errors;
    memcpy(command + 3, arguments + 1, (count - 1) * sizeof *command);
    int status = spawn(command, TRUE);
    pass_on(output, stdout);
    pass_on(errors, stderr);
    return status;
}
