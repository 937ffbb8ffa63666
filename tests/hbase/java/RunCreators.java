import java.lang.reflect.Field;
import java.lang.reflect.Method;

/** Runs the `main` of each class named. For a name that ends in `?`, prints the class's split keys instead. */
public class RunCreators {
  public static void main(String[] names) throws Exception {
    for (String name : names) {
      if (name.endsWith("?")) {
        Field splits = Class.forName(name.replace("?", "")).getDeclaredField("SPLITS");
        splits.setAccessible(true);
        System.out.println(String.join("\n", (String[]) splits.get(null)));
      } else {
        Method main = Class.forName(name).getMethod("main", String[].class);
        main.setAccessible(true);
        main.invoke(null, (Object) new String[0]);
      }
    }
  }
}
