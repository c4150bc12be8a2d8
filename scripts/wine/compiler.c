// Stands in for gcc.exe under Wine, for the tests that compile C. It runs the Linux machine's cross
// compiler, which a Windows program could start but not wait for.
#include <stdio.h>
#include <string.h>
#include <windows.h>

typedef LONG(WINAPI *Spawn)(char *const arguments[], int wait);
typedef char *(CDECL *UnixName)(const WCHAR *path);

int main(int count, char **arguments) {
    Spawn spawn = (Spawn)GetProcAddress(GetModuleHandleA("ntdll"), "__wine_unix_spawnvp");
    UnixName unix_name = (UnixName)GetProcAddress(GetModuleHandleA("kernel32"), "wine_get_unix_file_name");
    if (!spawn || !unix_name) {
        fputs("this program needs Wine 7 or later\n", stderr);
        return 1;
    }
    arguments[0] = "x86_64-w64-mingw32-gcc";
    for (int index = 1; index < count; index++) {
        if (strstr(arguments[index], ":\\")) {
            WCHAR path[MAX_PATH];
            MultiByteToWideChar(CP_ACP, 0, arguments[index], -1, path, MAX_PATH);
            arguments[index] = unix_name(path);
        }
        for (char *mark = arguments[index]; (mark = strchr(mark, '\\'));) {
            *mark = '/';
        }
    }
    return spawn(arguments, TRUE);
}
