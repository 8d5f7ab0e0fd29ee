package io.nifikinesis.bench;

import com.google.common.math.Quantiles;
import java.util.Collections;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** The median of some samples, and their range. */
record Spread(double median, double least, double most) {

    static <T> Spread of(List<T> samples, ToDoubleFunction<T> measure) {
        List<Double> values = samples.stream().map(measure::applyAsDouble).toList();
        return new Spread(Quantiles.median().compute(values), Collections.min(values), Collections.max(values));
    }

    /** Half the range, as a percentage of the median. */
    long plusOrMinusPercent() {
        return Math.round((most - least) / 2 / median * 100);
    }
}
