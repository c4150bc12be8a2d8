import java.util.Scanner;

/** For `t cases: steps`: each case takes as long as its number says. */
public class Spin {
    static long spin(long steps) {
        long state = 1;
        for (long step = 0; step < steps; step++) {
            state = (state ^ state >>> 29) * 6364136223846793005L + 1;
        }
        return state;
    }

    public static void main(String[] arguments) {
        Scanner input = new Scanner(System.in);
        int cases = input.nextInt();
        for (int k = 1; k <= cases; k++) {
            System.out.println("Case #" + k + ": " + spin(input.nextLong()));
        }
    }
}
