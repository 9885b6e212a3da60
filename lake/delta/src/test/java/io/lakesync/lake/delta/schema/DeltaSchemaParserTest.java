package io.lakesync.lake.delta.schema;

import static org.assertj.core.api.Assertions.assertThat;

import io.lakesync.lake.api.Type;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DeltaSchemaParserTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {}                                                | 0 | ''
          {"__CHAR_VARCHAR_TYPE_STRING": "char(4)"}         | 4 | ''
          {"__CHAR_VARCHAR_TYPE_STRING": "varchar(4)"}      | 0 | ''
          {"__COLLATIONS": {"s": "spark.UTF8_BINARY"}}      | 0 | ''
          {"__COLLATIONS": {"s": "spark.UTF8_BINARY_RTRIM"}} | 0 | spark.UTF8_BINARY_RTRIM
          {"__COLLATIONS": {"s": "icu.de_DE"}}              | 0 | icu.de_DE
          """)
  void aStringHasItsCharLengthAndCollation(String metadata, int charLength, String collation) {
    String schema =
        "{\"fields\": [{\"name\": \"s\", \"type\": \"string\", \"metadata\": %s}]}"
            .formatted(metadata);
    Type type = new DeltaSchemaParser(ColumnMappingMode.NONE, schema, 0).columns().get(0).type();
    assertThat(type.kind()).isEqualTo(Type.Kind.STRING);
    assertThat(type.charLength()).isEqualTo(charLength);
    assertThat(type.collation()).isEqualTo(collation);
  }
}
